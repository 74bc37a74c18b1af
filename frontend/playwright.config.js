import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function runnable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)))
  .find(runnable);
if (!executablePath) throw new Error("no chromium is on PATH; install it, or run `make test`");

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/build.js",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1040, height: 720 },
    locale: "en-US",
    actionTimeout: 20_000,
    launchOptions: { executablePath, args: ["--disable-gpu"] },
  },
});
