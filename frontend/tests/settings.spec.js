import { bridge } from "./build.js";
import { expect, test } from "./max.js";

test("settings are checked, saved and audited", async ({ max, page }) => {
  await max.start();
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
  await page.getByLabel("Name, as").fill("xai/sample");
  await page.getByLabel("Dollars per million").fill("cheap");
  await max.button("Save").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("INPUT,OUTPUT");
  await page.getByLabel("Dollars per million").fill("1.5,6");
  await max.button("Save").click();
  await expect(page.getByRole("switch", { name: "xai/sample" })).toBeChecked();
  await page.getByRole("switch", { name: "xai/sample" }).click();
  await expect(page.getByRole("switch", { name: "xai/sample" })).not.toBeChecked();
  await max.button("Set key for Google").click();
  await page.getByLabel("API key").fill("not-a-real-key");
  await max.button("Save").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no key store");
  await page.keyboard.press("Escape");
  await expect(max.button("Set key for Google")).toBeFocused();
  await max.inspect("settings-cloud");

  await max.open("Settings", "Health");
  await expect(page.getByRole("region", { name: "Health checks" })).toContainText("rows verify", { timeout: 90_000 });
  await max.inspect("settings-health");

  await max.open("Settings", "General");
  await page.getByRole("switch", { name: "Offline" }).first().click();
  await expect.poll(async () => (await max.lastRow()).what).toBe('Set network.offline to "on"');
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
  await max.inspect("settings-sharing");

  for (const name of ["memory.search", "list.add"]) await page.getByRole("switch", { name: `Share ${name}` }).click();
  await expect.poll(shared).toBe("list.add,memory.search");
  await max.inspect("settings-sharing-on");
  await page.getByRole("switch", { name: "Share list.add" }).click();
  await expect.poll(shared).toBe("memory.search");
  await max.button("Switch all off").click();
  await expect.poll(shared).toBe("");
});
