import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { chat } from "./build.js";
import { expect, test } from "./max.js";

const models =
  process.env.MAX_MODELS ?? join(process.env.XDG_DATA_HOME ?? join(homedir(), ".local/share"), "max/models");

/** A mirror that has only the recogniser, and stalls in its first answer. */
async function mirror(ranges) {
  const server = createServer(({ url, headers: { range } }, response) => {
    if (!url.includes("moonshine")) return response.writeHead(404).end();
    const file = readFileSync(join(models, "moonshine-base", basename(url)));
    if (ranges.push(range) === 1) response.write(file.subarray(0, 5e6));
    else response.writeHead(range ? 206 : 200).end(file.subarray(Number(range?.match(/\d+/)[0] ?? 0)));
  });
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("the first run gets the models and ends with one exchange", async ({ max, page }) => {
  const ranges = [];
  await max.start({ ...chat, MAX_MODELS: join(max.dir, "models"), HF_ENDPOINT: await mirror(ranges) });
  await expect(page.getByLabel("Ask MAX")).toBeFocused();
  const download = page.getByRole("button", { name: /Download \d+ MB/ });
  await expect(download).toBeVisible();
  await max.inspect("welcome");

  await download.click();
  await expect(page.getByText("Downloading: speech recognition")).toBeVisible();
  await expect
    .poll(
      () =>
        statSync(join(max.dir, "models/moonshine-base/encoder_model_quantized.onnx.part"), { throwIfNoEntry: false })
          ?.size,
    )
    .toBe(5e6);
  await max.button("Pause").click();
  await max.button("Resume the download").click();
  await expect(page.getByRole("alert")).toContainText(/voice model.*404.*copy the models from a folder/);
  expect(ranges[1]).toBe("bytes=5000000-");
  await expect(page.getByText("speech recognition (")).toBeHidden();
  await max.fixture("Choose", models);
  await max.button("Copy from a folder").click();
  await expect(page.getByText("They are here")).toBeVisible({ timeout: 90_000 });

  await max.fixture("Publish", { kind: "level", level: 0.6 });
  await expect(page.getByRole("progressbar", { name: "Microphone level" })).toHaveAttribute("aria-valuenow", "60");
  await expect(page.getByRole("img", { name: "Done" })).toHaveCount(2);
  await max.button("What time is it?").click();
  await expect(page.locator(".turn .about")).toContainText("Tier 1");
  await expect(page.getByText("Get the models")).toBeHidden();
});
