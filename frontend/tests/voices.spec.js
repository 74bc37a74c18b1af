import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "./max.js";

const models =
  process.env.MAX_MODELS ?? join(process.env.XDG_DATA_HOME ?? join(homedir(), ".local/share"), "max/models");

/** A mirror that stalls in John's download, and has no other voice. */
async function mirror() {
  const server = createServer(({ url }, response) =>
    url.includes("john") ? response.write(Buffer.alloc(1e6)) : response.writeHead(404).end(),
  );
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

test("a voice is chosen only once it is here, and a name is taught", async ({ max, page }) => {
  const own = join(max.dir, "models");
  mkdirSync(own);
  for (const model of ["piper-ljspeech", "minilm"]) symlinkSync(join(models, model), join(own, model));
  await max.start({ MAX_MODELS: own, HF_ENDPOINT: await mirror() });
  await max.open("Settings");
  const voices = page.getByRole("region", { name: "Voices" });
  await max.button("Use John").click();
  await expect(voices.getByText("Downloading: John voice")).toBeVisible();
  await expect(max.button("Use Cori")).toBeDisabled();
  await voices.scrollIntoViewIfNeeded();
  await max.inspect("settings-voices");
  await max.button("Pause").click();
  await expect(max.button("Use Cori")).toBeEnabled();
  await max.button("Download and hear Cori").click();
  await expect(page.getByText(/Cori voice.*404/)).toBeVisible();
  await expect(voices.locator(".setting", { hasText: "In use" })).toContainText("Linda");

  const names = page.getByRole("region", { name: "Saying names" });
  await page.getByLabel("Written as").fill("Siobhan Ryan");
  await page.getByLabel("Sounds like").fill("shiv-awn");
  await page.keyboard.press("Enter");
  await expect(names.getByRole("alert")).toContainText("one word at a time");
  await page.getByLabel("Written as").fill("Siobhan");
  await page.keyboard.press("Enter");
  await expect(names.getByText("Sounds like “shiv-awn”")).toBeVisible();
  expect(await max.lastRow()).toMatchObject({ actor: "person:window", action: "pronunciation.set" });
  await max.button("Remove Siobhan").click();
  await expect(names.getByRole("heading", { name: "Siobhan" })).toBeHidden();
  await max.button("Undo").click();
  await expect(names.getByRole("heading", { name: "Siobhan" })).toBeVisible();
  await max.button("Remove Siobhan").scrollIntoViewIfNeeded();
  if (process.env.MAX_SHOTS) await page.screenshot({ path: join(process.env.MAX_SHOTS, "names.png") });
});
