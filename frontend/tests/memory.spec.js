import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./max.js";

test("facts are drawn, corrected and forgotten", async ({ max, page }) => {
  await max.start();
  for (const fact of ["I live in Tromsø", "my sister is Ingrid", "Ingrid works at the harbour", "I like rowing"])
    await max.ask(`remember that ${fact}`);
  const turn = await max.ask("where do I live?");
  await max.button("That’s right", turn).click();
  await expect(max.button("That’s right", turn)).toHaveAttribute("aria-pressed", "true");
  await turn.getByRole("button", { name: "You said" }).click();
  await expect(page.getByRole("dialog")).toContainText("You said: I live in Tromsø");
  await page.keyboard.press("Escape");

  await max.open("Memory");
  await expect(page.getByRole("figure", { name: "Facts around You" })).toContainText("Tromsø");
  await max.inspect("facts");
  await page
    .getByRole("figure", { name: "Facts around You" })
    .getByRole("button", { name: /sister\s*Ingrid/ })
    .click();
  await page
    .getByRole("figure", { name: "Facts around Ingrid" })
    .getByRole("button", { name: /harbour/i })
    .click();
  await expect(page.getByRole("figure", { name: /Facts around .*harbour/i })).toContainText("Ingrid");

  await page.getByRole("button", { name: /Correct:.*Tromsø/ }).click();
  await page.getByLabel("What is true").fill("I live in Bodø");
  await max.button("Save").click();
  await expect(page.getByRole("dialog")).toBeHidden(); // the page behind it takes no typing
  await page.getByLabel("Search facts").fill("Bodø");
  await expect(page.getByRole("button", { name: "History:" })).toHaveCount(1);
  await page.getByRole("button", { name: "History:" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/Bodø.*Holds/, /Tromsø/]);
  await max.inspect("fact-history");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Forget:" }).click();
  await expect(page.getByRole("dialog")).toContainText(/Bodø.*Tromsø.*backups/);
  await max.inspect("forget");
  await max.button("Forget").click();
  await expect(page.getByText("No fact matches.")).toBeVisible();
  await max.open("Conversation");
  await expect(page.getByRole("main")).toContainText("rowing");
  await expect(page.getByRole("main")).not.toContainText(/Tromsø|Bodø/);
});

test("a yes to forgetting counts only for what was listed", async ({ max, page }) => {
  await max.start();
  for (const fact of ["I like sailing", "Lars likes sailing", "I live in Narvik"])
    await max.ask(`remember that ${fact}`);
  const statements = async () => (await max.call("Facts", "", 9)).map(({ statement }) => statement).join();
  const [home] = await max.call("Facts", "Narvik", 1);
  await expect(max.call("Do", "memory.forget", { ids: [home.id] })).rejects.toThrow("needs_yes");
  await max.open("Memory");
  const dialog = page.getByRole("dialog");

  await page.getByRole("button", { name: /Forget: you like sailing/i }).click();
  await expect(dialog).toContainText("you like sailing");
  await expect(dialog).not.toContainText("Lars");
  await max.button("Forget").click();
  await expect(dialog).toBeHidden();
  expect(await statements()).toBe("I live in Narvik,Lars likes sailing");

  await page.getByRole("button", { name: /Forget:.*Narvik/ }).click();
  await expect(dialog).toContainText("Narvik");
  const diary = join(max.dir, "diary.txt");
  writeFileSync(diary, "I live in Narvik. The ferry leaves at noon.");
  await max.call("Do", "files.watch", { paths: [diary] });
  await expect.poll(async () => (await max.call("Plan", "memory.forget", { ids: [home.id] })).reply).toContain("diary");
  await max.button("Forget").click();
  await expect(dialog.getByRole("alert")).toContainText("has changed");
  await expect(dialog).toContainText("what diary says");
  expect(await statements()).toContain("Narvik");
  await max.button("Forget").click();
  await expect.poll(statements).toBe("Lars likes sailing");
});

test("dropped files get their outcomes, and a citation opens its passage", async ({ max, page }) => {
  await max.start();
  const folder = join(max.dir, "papers");
  mkdirSync(folder);
  writeFileSync(
    join(folder, "kiln.txt"),
    "Wear <gloves> near the kiln. The kiln is fired every second Thursday. Glaze is stored upstairs.",
  );
  writeFileSync(join(folder, "torn.docx"), "PK\x03\x04 torn");
  await page.evaluate((paths) => window.dropFiles(paths), [folder, join(max.dir, "absent.txt")]);
  const files = page.getByRole("region", { name: "Files" });
  await expect(files).toContainText("kiln.txt1 passageRead");
  await expect(files).toContainText(/torn.docx.+(Failed|Skipped)/);
  await expect(page.getByRole("region", { name: "Not taken" })).toContainText("absent.txt");
  await max.inspect("documents");
  await page.getByLabel("Search documents").fill("glaze");
  await expect(page.getByRole("region", { name: "Nearest passages" })).toContainText("Glaze is stored upstairs.");

  const turn = await max.ask("when is the kiln fired?");
  await turn.getByRole("button", { name: "kiln.txt" }).click();
  await expect(page.getByRole("dialog").locator("mark")).toHaveText("The kiln is fired every second Thursday.");
  await expect(page.getByRole("dialog")).toContainText("Wear <gloves> near");
  await max.inspect("passage");
  await page.keyboard.press("Escape");

  await max.open("Memory", "Documents");
  await max.button("Remove papers from memory").click();
  await expect(files).toContainText("MAX has read nothing yet.");
});
