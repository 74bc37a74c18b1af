import { once } from "node:events";
import { createServer } from "node:http";
import { chat } from "./build.js";
import { expect, test } from "./max.js";

test("a model's answer streams, is marked, and is there after a restart", async ({ max, page }) => {
  await max.start(chat);
  await page.evaluate(() => {
    window.growth = new Set();
    new MutationObserver(() => window.growth.add(document.querySelector(".growing")?.textContent)).observe(
      document.body,
      { subtree: true, childList: true, characterData: true },
    );
  });
  const question = "Why is <img src=x> the sea salty?";
  const turn = await max.ask(question);
  expect(await page.evaluate(() => window.growth.size)).toBeGreaterThan(3);
  await expect(turn).toContainText("Model only, no source");
  await expect(turn.locator("img")).toHaveCount(0);
  await turn.getByRole("button", { name: "Tier 2" }).click();
  await expect(turn).toContainText("Model's first word");
  const reply = await turn.locator(".reply").textContent();
  const time = await turn.getByRole("button", { name: "Tier 2" }).textContent();
  await max.inspect("conversation");

  await max.fixture("Cloud", "Never sent.", 0);
  await max.button("That’s wrong", turn).click();
  await expect(page.getByRole("region", { name: "Send this to" })).toContainText("the sea salty");

  const silent = createServer(); // an Ollama that never answers
  await once(silent.listen(0, "127.0.0.1"), "listening");
  page.on("close", () => silent.close().closeAllConnections());
  await max.start({ OLLAMA_HOST: `127.0.0.1:${silent.address().port}` });
  await expect(turn.locator(".reply")).toHaveText(reply);
  await expect(turn.getByRole("button", { name: "Tier 2" })).toHaveText(time);
  await max.open("Activity", "Speed");
  await expect(page.getByRole("region", { name: "Tier 2" })).toContainText("Turns1");
  await max.inspect("speed");

  await test.step("Esc ends a typed turn, with no microphone", async () => {
    await page.getByLabel("Ask MAX").fill("How do volcanoes form?");
    await page.keyboard.press("Enter");
    await expect(page.locator(".growing")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.locator(".turn").last()).toContainText("I was stopped before I could answer.Stopped");
  });
});

test("the voice's state is shown, and nothing moves while idle", async ({ max, page }) => {
  await max.start();
  const state = page.getByTestId("state");
  const moving = () => page.evaluate(() => document.getAnimations().length);
  const stop = await max.button("Stop").boundingBox();
  for (const [text, shown, moves] of [
    ["listening", "Listening", false],
    ["thinking", "Thinking", false],
    ["speaking", "Speaking", true],
    ["asleep", "Say “Max”", false],
  ]) {
    await max.fixture("Publish", { kind: "state", text });
    await expect(state).toContainText(shown);
    expect((await moving()) > 0, text).toBe(moves);
    expect(await max.button("Stop").boundingBox()).toEqual(stop);
  }
  await max.fixture("Publish", { kind: "words", text: "set a kettle" });
  await expect(page.getByText("set a kettle")).toBeVisible();
  await max.fixture("Publish", { kind: "heard", id: 9, actor: "person:voice", text: "set a kettle timer" });
  await expect(page.locator(".heard")).toHaveText("You: set a kettle timer");
  await max.fixture("Publish", { kind: "retract", id: 9 });
  await expect(page.locator(".heard")).toHaveCount(0);

  await test.step("by keyboard", async () => {
    const holds = [];
    page.on("request", (request) => request.url().endsWith("/Hold") && holds.push(request.postData()));
    await page.keyboard.press("Control+Space");
    await expect.poll(() => holds).toEqual(["[true]", "[false]"]);
    await page.keyboard.press("Control+m");
    await expect(state).toContainText("Muted");
    expect(await max.lastRow()).toMatchObject({ actor: "person:window", what: 'Set voice.mute to "on"' });
  });

  await max.fixture("Publish", { kind: "notice", title: "Timer", text: "The kettle is ready." });
  for (const label of ["pasta", "pasta", "garlic bread", ""])
    await max.call("Do", "timer.set", { label, seconds: 600 });
  await max.button("Compact").click();
  await page.setViewportSize({ width: 420, height: 230 });
  const timers = page.locator(".running button");
  await expect(timers).toHaveText([/Pasta \(1\)/, /Pasta \(2\)/, /Garlic bread/, /10 min/]);
  for (const timer of await timers.all()) await expect(timer).toBeInViewport({ ratio: 1 });
  await expect(page.getByLabel("Last reply")).toHaveText("The kettle is ready.");
  await max.inspect("compact");
  await max.button("Full window").click();
  await expect(page.getByRole("article")).toContainText("The kettle is ready.");
});
