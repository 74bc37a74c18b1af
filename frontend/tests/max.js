import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { bridge, environment } from "./build.js";

export { expect };

/** Commands, settings' keys, rows' numbers and ids. A desktop's own shortcut does need a command. */
const terminalWords =
  /\bmax (?!talk|dictate)[a-z]+|\b(budget|cloud|runs|network|local|wake)\.[a-z_]+|\brow \d|\b[0-9a-f]{14}\w{4}\b/;

/** Puts in the page what Wails would, backed by the bridge. */
function likeWails() {
  if (location.protocol === "about:") return;
  const events = new EventSource("events");
  const call =
    (method) =>
    async (...args) => {
      const { result, error } = await (
        await fetch(`call/${method}`, { method: "POST", body: JSON.stringify(args) })
      ).json();
      if (error) throw new Error(error);
      return result;
    };
  window.go = { api: { API: new Proxy({}, { get: (_, method) => call(method) }) } };
  window.runtime = {
    EventsOn: (name, listener) => events.addEventListener(name, ({ data }) => listener(JSON.parse(data))),
    BrowserOpenURL: (url) => (window.opened = url),
    ClipboardSetText: async (text) => Boolean((window.copied = text)),
    OnFileDrop: (listener) => (window.dropFiles = (paths) => listener(0, 0, paths)),
  };
}

/** The real Go side on a new data folder, with an Ollama of its own, and the page that shows it. */
class Max {
  dir = mkdtempSync(join(tmpdir(), "max-"));
  home = join(this.dir, "home");

  constructor(page) {
    this.page = page;
  }

  async start(env = {}) {
    await this.stop();
    this.process = spawn(bridge, [], {
      stdio: ["ignore", "pipe", "inherit"],
      env: { ...(await environment(this.dir)), ...env },
    });
    this.exited = once(this.process, "exit");
    const ended = this.exited.then(() => []);
    [this.url] = await Promise.race([once(createInterface(this.process.stdout), "line"), ended]);
    await this.page.goto(this.url);
  }

  async stop(signal = "SIGTERM") {
    if (!this.process) return;
    await this.page.goto("about:blank");
    this.process.kill(signal);
    this.process = undefined;
    expect((await this.exited)[0], "the exit code").toBe(signal === "SIGTERM" ? 0 : null);
  }

  async post(path, args) {
    const { result, error } = await (
      await fetch(this.url + path, { method: "POST", body: JSON.stringify(args) })
    ).json();
    if (error) throw new Error(error);
    return result;
  }

  call = (method, ...args) => this.post(`call/${method}`, args);
  fixture = (method, ...args) => this.post(`fixture/${method}`, args);
  set = (key, value) => this.call("Do", "config.set", { key, value });
  button = (name, within = this.page) => within.getByRole("button", { name, exact: true });

  async lastRow() {
    return (await this.call("Activity", { count: 1 }))[0];
  }

  /** Types a request, and returns its turn once it has ended. */
  async ask(text) {
    await this.page.getByLabel("Ask MAX").fill(text);
    await this.page.keyboard.press("Enter");
    const turn = this.page.locator(".turn", { has: this.page.locator(".heard", { hasText: text }) }).last();
    await expect(turn.locator(".about")).toBeVisible({ timeout: 90_000 });
    return turn;
  }

  /** Clicks twice on one spot, half a second apart, whatever comes to be there. */
  async slowDoubleClick(button) {
    await button.hover();
    for (const wait of [500, 0]) {
      await this.page.mouse.down();
      await this.page.mouse.up();
      await this.page.waitForTimeout(wait);
    }
  }

  async open(name, tab) {
    await this.page.getByRole("navigation", { name: "Pages" }).getByRole("button", { name }).click();
    if (tab) await this.button(tab, this.page.getByRole("navigation", { name: "views" })).click();
  }

  /** The window's own terms, no serious fault of accessibility in either theme, and nothing cut off when smallest. */
  async inspect(name) {
    const { page } = this;
    const shoot = (variant) =>
      process.env.MAX_SHOTS && page.screenshot({ path: join(process.env.MAX_SHOTS, `${name}-${variant}.png`) });
    const axe = () => new AxeBuilder({ page }).options({ resultTypes: ["violations"] }); // describing passes is slow
    const faults = async (rules) =>
      (await rules.setLegacyMode().analyze()).violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 160)).join(" ")}`);
    await page.mouse.move(0, 0);
    expect(await page.locator("main").innerText(), name).not.toMatch(terminalWords);
    expect(await faults(axe()), name).toEqual([]);
    await shoot("light");
    const size = page.viewportSize();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 520, height: 480 });
    expect(await faults(axe().withRules("color-contrast")), `${name}, dark`).toEqual([]);
    const spilling = () =>
      [...document.querySelectorAll("body, .scroll, dialog")].filter((box) => box.scrollWidth > box.clientWidth).length;
    expect(await page.evaluate(spilling), `${name} at the smallest size`).toBe(0);
    await shoot("dark");
    await page.emulateMedia({ colorScheme: "light" });
    await page.setViewportSize(size);
  }
}

export const test = base.extend({
  max: async ({ page }, use) => {
    const max = new Max(page);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => /Content Security/i.test(message.text()) && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(max.url) || complaints.push(`loaded ${request.url()}`));
    await page.addInitScript(likeWails);
    await use(max);
    await max.stop();
    rmSync(max.dir, { recursive: true });
    expect(complaints).toEqual([]);
  },
});
