import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "./max.js";

test("a walk leads from person to person, and a correction is shown before it is saved", async ({ max, page }) => {
  await max.start();
  const likes = ["figs", "jazz", "chess", "rowing", "moss", "owls", "tea", "maps", "rain", "kites"];
  for (const text of [
    "my sister is Ingrid",
    "Ingrid's husband is Lars",
    "Lars is allergic to shellfish",
    "My flight leaves on Saturday at 9 am from gate 12",
    ...likes.map((thing) => `I like ${thing}`),
  ])
    await max.call("Do", "memory.remember", { text });
  await max.open("Memory");
  const step = (from, to) =>
    page
      .getByRole("figure", { name: `Facts around ${from}` })
      .getByRole("button", { name: to })
      .click();
  await step("You", "Draw more");
  await max.inspect("graph-more");
  await step("You", /^sister\s*Ingrid/);
  await step("Ingrid", /^husband\s*Lars/);
  await expect(page.getByRole("figure", { name: "Facts around Lars" })).toContainText("allergic toShellfish");
  await max.inspect("graph-lars");
  await step("Lars", /^Ingrid/);
  await step("Ingrid", /^You/);
  await expect(page.getByRole("figure", { name: "Facts around You" })).toBeVisible();

  await page.getByRole("button", { name: /Correct:.*flight/ }).click();
  const dialog = page.getByRole("dialog");
  await page.getByLabel("What is true").fill("terminal 5");
  await expect(dialog).toContainText("whole sentence");
  await expect(max.button("Save")).toBeDisabled();
  await page.getByLabel("What is true").fill("gate 14");
  const saved = "Your flight leaves on Saturday at 9 am from gate 14.";
  await expect(dialog.getByRole("status")).toContainText(saved);
  await max.inspect("correct");
  await max.button("Save").click();
  await expect(max.button(saved)).toBeVisible();
});

test("forgetting a code lists the note that holds it", async ({ max, page }) => {
  await max.start();
  await max.call("Do", "memory.remember", { text: "the garage code is 739154" });
  await max.call("Do", "note.add", { text: "the cleaner gets in with **739154**" });
  await expect((await max.ask("read my notes")).locator(".reply")).toContainText("with 739154");
  await max.open("Memory");
  await page.getByRole("button", { name: "Forget:" }).click();
  await expect(page.getByRole("dialog")).toContainText(/your notes.*cleaner/);
  await max.inspect("forget-note");
  await max.button("Forget").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await max.call("Do", "note.read", {})).reply).not.toContain("cleaner");
});

test("files are told apart, brought back, and cited by their answers and rows", async ({ max, page }) => {
  await max.start();
  const folder = join(max.dir, "papers");
  for (const [name, text] of Object.entries({
    "flat/terms.txt": "The rent is $1,420 a month. Bicycles are kept in the cellar.",
    "gym/terms.txt": "Towels are lent at the front desk.",
    "expenses.csv": "Date,Category,Amount\n2026-03-02,Travel,40\n2026-03-05,Food,12\n2026-03-09,Travel,25\n",
    "song.flac": "fLaC",
  })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  await page.evaluate((paths) => window.dropFiles(paths), [folder]);
  const files = page.getByRole("region", { name: "Files" });
  await expect(files).toContainText(/flat.terms.txt.*gym.terms.txt/);
  await expect(page.getByText("does not read: 1 .flac")).toBeVisible();
  await page.getByRole("button", { name: /Remove gym.terms.txt/ }).click();
  await expect(files).not.toContainText("gym");
  await max.button("Undo").click();
  await expect(files).toContainText(/gym.terms.txt1 passage/);
  await max.inspect("namesakes");

  const sum = await max.ask("how much did I spend on travel?");
  await expect(sum.getByRole("columnheader")).toHaveText(["Row", "Date", "Category", "Amount"]);
  await expect(sum.getByRole("row")).toHaveText([/Row/, /Travel40/, /Travel25/]);
  const citation = (await max.ask("how much is the rent?")).getByRole("button", { name: /flat.terms.txt/ });
  await expect(citation.locator(".answer")).toContainText("$1,420");
  await max.inspect("cited");

  renameSync(join(folder, "flat/terms.txt"), join(folder, "flat/lease.txt"));
  await expect.poll(async () => (await max.call("Library", "terms", 9)).matching).toBe(1);
  await page.locator("button.citation").last().click();
  await expect(page.getByRole("dialog")).toContainText(/lease.txt · was terms.txt.*Bicycles/);
  await max.inspect("renamed");
});
