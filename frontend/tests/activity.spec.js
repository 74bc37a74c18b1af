import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./max.js";

test("a log of 100,000 rows is paged, searched, undone and exported", async ({ max, page }) => {
  await max.start();
  await max.set("wake.name", "Juno");
  await max.fixture("Fill", 100_000);
  const last = (await max.lastRow()).seq;
  await page.reload();
  await expect(page.locator(".turn").last()).toContainText(`Answer ${last}.`);
  await max.button("Show earlier").click();
  await expect(page.locator(".turn")).toHaveCount(80);
  await page.getByLabel("Search history").fill("777 QUESTIONS");
  await expect(page.locator(".turn .reply")).toHaveText(["MAX: Answer 777."]);

  await max.open("Activity");
  const rows = page.getByRole("list", { name: "Audit log" }).getByRole("listitem");
  await expect(page.getByText("The chain is whole")).toBeVisible();
  await expect(rows).toHaveCount(50);
  await max.button("Older").click();
  await expect(rows.first()).toContainText(`Answer ${last - 50}.`);
  await expect(rows).toHaveCount(50);

  await page.getByLabel("What").selectOption("Changes");
  await expect(rows).toHaveCount(1);
  await rows.getByRole("button", { name: "Undo" }).click();
  await expect(rows.last()).toContainText("Undone");
  expect((await max.call("Status")).wake_name).toBe("Max");
  await max.inspect("log");
  await page.getByLabel("Search the log").fill("what");
  await expect(page.getByText("No row matches")).toBeVisible();

  const file = join(max.dir, "log.jsonl");
  await max.fixture("Choose", file);
  await max.button("Export").click();
  await expect(page.getByText(`Exported to ${file}`)).toBeVisible();
  expect(readFileSync(file, "utf8").trimEnd().split("\n")).toHaveLength(1 + last + 1);
});

test("a broken chain is shown, refuses changes, and can be accepted", async ({ max, page }) => {
  await max.start();
  await max.set("wake.name", "Juno");
  await max.stop();
  writeFileSync(join(max.home, "audit.note"), "damaged");
  await max.start();
  const alert = page.getByRole("alert").filter({ hasText: "The audit log is broken" });
  await expect(alert).toBeVisible();
  await expect(max.set("wake.name", "Iris")).rejects.toThrow('"code":"audit_broken"');
  await max.inspect("broken");
  await max.button("Accept the break").click();
  await expect(alert).toBeHidden();
  expect(await max.lastRow()).toMatchObject({ action: "audit.accept", actor: "person:window" });
  await max.open("Activity");
  await expect(page.getByText("The chain is whole since Today")).toBeVisible();
});
