import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chat } from "./build.js";
import { expect, test } from "./max.js";

test("a draft is rewritten, edited, saved and rewound", async ({ max, page }) => {
  await max.start(chat);
  await max.set("local.model", "max-smollm2-360m");
  await max.open("Activity", "Runs");
  await expect(page.getByText("Work in several steps shows here")).toBeVisible();
  await max.open("Conversation");
  await max.ask("draft a message to the landlord saying that the heating is broken");
  const card = page.getByRole("region", { name: "Save this draft?" });
  await max.inspect("draft");

  await max.button("Rewrite", card).click();
  await page.getByLabel("What should change?").fill("Make it one sentence.");
  await max.button("Save").click();
  await expect(page.getByText("Writing the draft…")).toBeVisible();
  await expect(card).toBeVisible({ timeout: 60_000 });
  await max.open("Activity", "Runs");
  await page.getByRole("button", { name: /Draft a message/ }).click();
  await expect(page.getByRole("img", { name: "The path taken: write, review, write, review" })).toBeVisible();
  await max.button("Edit", card).click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Message" }).fill("The <b>heating</b> is off.");
  await max.button("Save").click();
  await expect(page.getByRole("img", { name: "review, save, end" })).toBeVisible();
  await page.getByRole("region", { name: "Steps" }).getByText("Review", { exact: true }).last().click();
  await expect(
    page.getByRole("definition").filter({ hasText: "edit The <b>heating</b> is off." }).first(),
  ).toBeVisible();
  await max.inspect("run");
  expect(await max.call("Notes")).toHaveLength(1);

  await page.getByRole("button", { name: "Redo from here: review" }).last().click();
  await expect(page.getByRole("dialog")).toContainText(/will first reverse.*The <b>heating<\/b> is off/);
  await max.inspect("redo");
  expect(await max.call("Notes")).toHaveLength(1);
  await max.button("Reverse and redo").click();
  await max.button("Discard", card).click();
  await expect(page.getByText("Cancelled")).toBeVisible();
  expect(await max.call("Notes")).toBeNull();
});

test("a tool is imported, allowed, approved and promoted, and the agent's change is reversed", async ({
  max,
  page,
}) => {
  await max.start();
  const [config, file] = [join(max.dir, "mcp.json"), join(max.dir, "picnic.txt")];
  writeFileSync(
    config,
    JSON.stringify({ mcpServers: { files: { command: "mcp-server-filesystem", args: [max.dir] } } }),
  );
  await max.open("Settings", "Tools");
  await max.fixture("Choose", config);
  await max.button("Import a file").click();
  await max.button("Allow files").click();
  await expect(page.getByLabel("Stage of files/write_file")).toHaveValue("new");
  await max.fixture("Cloud", "", 0);
  await max.set("budget.monthly_usd", "5");
  await page.getByLabel("Model for runs").selectOption("cloud");
  await max.inspect("tools");

  await max.open("Conversation");
  await max.ask("write lemonade to picnic.txt and add it to my shopping list");
  const reply = async (tool, args) => {
    await max.fixture("CloudCall", tool, JSON.stringify(args));
    const sent = (await max.fixture("Sent")).length;
    const request = page.getByRole("region", { name: "Send this to" });
    const approved = await request.getAttribute("aria-labelledby");
    await max.button("Approve", request).press("Enter"); // which need not wait for a new card to settle
    await expect.poll(() => max.fixture("Sent")).toHaveLength(sent + 1);
    await expect(page.locator(`[aria-labelledby="${approved}"]`)).toHaveCount(0);
  };
  await reply("files_write_file", { path: file, content: "lemonade" });
  const card = page.getByRole("region", { name: "Use this tool?" });
  await expect(card).toContainText("I can't undo it");
  await max.inspect("tool-question");
  const sentBefore = await max.fixture("Sent");
  await max.slowDoubleClick(max.button("Approve", card));
  await expect(page.getByRole("region", { name: "Send this to" })).toBeVisible();
  expect(await max.fixture("Sent")).toEqual(sentBefore);
  await reply("list_add", { list: "shopping", items: ["lemonade"] });
  expect(readFileSync(file, "utf8")).toBe("lemonade");
  await reply("", {});

  await max.open("Settings", "Tools");
  await max.fixture("Publish", { kind: "notice", title: "Finished", text: "A toast covers nothing." });
  await expect(page.locator(".toast")).toBeVisible();
  const [above, toast, below] = await Promise.all(
    [".scroll", ".toast", ".countdown"].map((part) => page.locator(part).boundingBox()),
  );
  expect([above.y + above.height <= toast.y, toast.y + toast.height <= below.y]).toEqual([true, true]);
  await expect(page.getByRole("button", { name: "Added to the shopping list: lemonade" })).toBeVisible();
  await expect(page.getByRole("timer")).toHaveText(/0:[123]\d/);
  await max.inspect("countdown");
  await max.button("Reverse").click();
  await expect(page.getByLabel("Stage of list.add")).toHaveValue("supervised");
  await expect.poll(async () => JSON.stringify(await max.call("Lists"))).not.toContain("lemonade");
  await expect(page.locator(".toast")).toContainText(/reversed my changes.*came to \$0\.0018/);
  await page.getByLabel("Stage of files/write_file").selectOption("trusted");
  await expect
    .poll(() => max.lastRow())
    .toMatchObject({ actor: "person:window", what: "Set files/write_file to trusted" });
});
