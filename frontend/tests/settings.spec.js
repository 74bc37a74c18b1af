import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bridge } from "./build.js";
import { expect, test } from "./max.js";

test("settings are checked, saved and audited, and backups are listed", async ({ max, page }) => {
  await max.start({ XDG_CONFIG_HOME: max.dir });
  await max.set("voice.patience", "2"); // an empty log gets no daily backup
  await max.open("Settings");
  const name = page.getByLabel("Name", { exact: true });
  await expect(name).toHaveValue("Max");
  await name.fill("R2-D2!");
  await name.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Not changed: it must be one to three words");
  await expect(name).toHaveValue("R2-D2!");
  await max.inspect("settings-voice");
  await name.fill("Juno");
  await name.press("Enter");
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await max.lastRow()).toMatchObject({ actor: "person:window", what: 'Set wake.name to "Juno"' });

  await max.open("Settings", "Models");
  await expect(page.getByRole("button", { name: "Download" })).toBeVisible();
  await max.inspect("settings-models");

  await max.open("Settings", "Cloud");
  await max.button("Add a model").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Provider").selectOption("xAI");
  await dialog.getByLabel("Model’s name").fill("sample");
  await dialog.getByLabel("Input", { exact: true }).fill("2,50");
  await dialog.getByLabel("Output").fill("1,250");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("Output must be dollars");
  await max.inspect("price");
  await dialog.getByLabel("Output").fill("$10");
  await page.keyboard.press("Enter");
  await expect(page.getByText("$2.50 in, $10.00 out, a million tokens. Your price.")).toBeVisible();
  await expect(page.getByRole("switch", { name: "xai/sample" })).toBeChecked();
  await page.getByRole("switch", { name: "xai/sample" }).click();
  await expect(page.getByRole("switch", { name: "xai/sample" })).not.toBeChecked();
  await max.button("Set key for Google").click();
  await expect(dialog).toContainText("no key store");
  await dialog.getByLabel("Environment variable").fill("MY_GOOGLE_KEY");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The key is read from MY_GOOGLE_KEY.")).toBeVisible();
  await expect(max.button("Set key for Google")).toBeFocused();
  await max.inspect("settings-cloud");

  await max.open("Settings", "Health");
  await expect(page.getByRole("region", { name: "Health checks" })).toContainText("rows verify", { timeout: 90_000 });
  await max.inspect("settings-health");

  await max.open("Settings", "General");
  await page.getByRole("switch", { name: "Offline" }).click();
  await expect.poll(async () => (await max.lastRow()).what).toBe('Set network.offline to "on"');
  await page.getByRole("switch", { name: "Start at login" }).click();
  await expect(() =>
    expect(readFileSync(join(max.dir, "autostart/max-assistant.desktop"), "utf8")).toContain("max-supervisor"),
  ).toPass();
  await expect.poll(() => max.call("Backups"), { timeout: 90_000 }).toHaveLength(1);
  await max.fixture("Choose", join(max.dir, "mine.maxbackup"));
  await max.button("Back up now").click();
  await expect(page.getByRole("region", { name: "Backups" })).toContainText(/made by you.*mine\.maxbackup.*daily-/);
  await max.inspect("settings-general");
  await page.getByLabel("Theme", { exact: true }).selectOption("Dark");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("actions are shared with MCP clients one by one, and none at first", async ({ max, page }) => {
  await max.start();
  const shared = async () => (await max.call("Do", "config.get", { key: "mcp.actions" })).result.value;
  await max.open("Settings", "Sharing");
  await expect(page.getByRole("switch", { name: "Share memory.search" })).not.toBeChecked();
  await expect(page.getByRole("switch", { checked: true })).toHaveCount(0);
  await expect(page.getByRole("switch", { name: /memory\.forget|config\.set|cloud\.approve/ })).toHaveCount(0);
  await max.button("Copy").click();
  const { mcpServers } = JSON.parse(await page.evaluate(() => window.copied));
  expect(mcpServers.max).toEqual({ command: bridge, args: ["mcp"], env: { MAX_HOME: max.home } });

  for (const name of ["memory.search", "list.add"]) await page.getByRole("switch", { name: `Share ${name}` }).click();
  await expect.poll(shared).toBe("list.add,memory.search");
  await max.inspect("settings-sharing-on");
  await page.getByRole("switch", { name: "Share list.add" }).click();
  await expect.poll(shared).toBe("memory.search");
  await max.button("Switch all off").click();
  await expect.poll(shared).toBe("");
});
