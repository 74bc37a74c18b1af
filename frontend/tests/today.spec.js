import { expect, test } from "./max.js";

test("timers, alarms, reminders, lists and notes can all be edited", async ({ max, page }) => {
  await max.start();
  const section = (name) => page.getByRole("region", { name });
  const fill = async (opener, fields, verb = "Save") => {
    await page.getByRole("button", { name: opener }).click();
    for (const [label, value] of Object.entries(fields))
      await page.getByRole("dialog").getByRole("textbox", { name: label }).fill(value);
    await max.button(verb).click();
  };

  await test.step("a turn's change is undone from the turn", async () => {
    const turn = await max.ask("set a rice timer for twelve minutes");
    await expect(page.getByRole("complementary")).toContainText(/Rice1[12]:\d\d/);
    await max.button("That’s wrong", turn).click();
    await expect(page.getByRole("article").getByText("Marked as wrong in the log")).toBeVisible();
    await max.button("Undo", turn).click();
    await expect(turn).toContainText("Undone");
    await expect(page.getByRole("complementary")).not.toContainText("Rice");
  });

  await max.open("Today");
  await fill("Add a timer", { Length: "soonish" }, "Start");
  await expect(page.getByRole("alert")).toContainText("length of time");
  for (const negative of ["-5", "-5 minutes", "0"]) {
    await page.getByLabel("Length").fill(negative);
    await max.button("Start").click();
    await expect(page.getByRole("alert")).toContainText("more than nothing");
  }
  await page.getByLabel("Length").fill("20");
  await page.getByLabel("Name").fill("dough");
  await max.button("Start").click();
  await expect.poll(() => max.call("Timers")).toMatchObject([{ length: 20 * 60 }]);
  await max.button("Pause Dough").click();
  await expect(section("Timers")).toContainText("Paused");
  await fill("Edit Dough", { Length: "an hour and a half", Name: "bread" });
  await expect(section("Timers")).toContainText(/1:(30|29):\d\dBread/);

  await test.step("the stopwatch", async () => {
    const stopwatch = page.getByRole("group", { name: "Stopwatch" });
    await max.button("Start the stopwatch from zero").click();
    await expect(stopwatch).toContainText(/0:0[2-9]/);
    await max.button("Stop the stopwatch").click();
    await expect(max.button("Start the stopwatch from zero")).toBeVisible();
    const { result } = await max.call("Do", "timer.stopwatch_read", {});
    await expect(stopwatch).toContainText(`0:${String(result.seconds).padStart(2, "0")}`);
  });

  await fill("Add an alarm", { When: "every weekday at 6:30 am", Name: "swim" });
  await fill("Edit swim", { Name: "rowing" });
  await expect(section("Alarms")).toContainText("RowingEvery weekday at 6:30 AM");
  await fill("Edit rowing", { When: "7:15" });
  await expect(section("Alarms")).toContainText("RowingEvery weekday at 7:15 AM");
  const [{ id, at }] = await max.call("Alarms");
  const nextDay = new Date(at).toLocaleDateString("en-US", { month: "long", day: "numeric" });
  await max.call("Do", "alarm.cancel", { id, which: nextDay });
  await expect(section("Alarms")).toContainText(/Next: .*7:15.AM Skips until then/);
  await fill("Add a reminder", { When: "tomorrow at 4 pm", "Remind me to": "water the ferns" });
  await fill("Edit water the ferns", { When: "tomorrow at 5 pm" });
  await expect(section("Reminders")).toContainText("Tomorrow at 5 PM");

  await fill("Add a list", { Name: "camping" });
  for (const item of ["tent pegs", "<i>stove</i>"]) {
    await page.getByLabel("Add to the camping list").fill(item);
    await page.keyboard.press("Enter");
    await expect(section("Lists")).toContainText(item);
  }
  await fill("Edit tent pegs", { Item: "steel pegs" });
  await max.slowDoubleClick(max.button("Tick off steel pegs"));
  await expect(section("Lists")).not.toContainText("steel pegs");
  expect((await max.call("Lists"))[0].Items).toHaveLength(1);
  await max.button("Undo").click();
  await expect(section("Lists")).toContainText("steel pegs");

  await fill("Add a note", { Note: "The gutter drips." });
  await fill("Edit the note", { Note: "The north gutter drips." });
  await expect(section("Notes")).toContainText("north gutter");
  await max.inspect("today");

  for (const name of [
    "Cancel Bread",
    "Cancel rowing",
    "Cancel water the ferns",
    "Delete the camping list",
    "Delete the note",
  ]) {
    await page.getByRole("button", { name }).click();
    await expect(page.getByRole("button", { name })).toBeHidden();
    expect((await max.lastRow()).actor).toBe("person:window");
  }
});

test("a list that was named in the window is reached by words", async ({ max, page }) => {
  await max.start();
  await max.open("Today");
  await max.button("Add a list").click();
  await page.getByLabel("Name").fill("Shopping list");
  await max.button("Save").click();
  await page.getByLabel("Add to the shopping list").fill("salt and pepper crisps");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("listitem")).toHaveText(["salt and pepper crisps"]);

  await max.ask("add leeks to the shopping list");
  await expect(await max.ask("what's on my shopping list?")).toContainText(/crisps.*leeks/);
  expect(await max.call("Lists")).toHaveLength(1);
});

test("each ring stays until it is answered, and its buttons act on it alone", async ({ max, page }) => {
  await max.start();
  const rings = page.getByRole("list", { name: "Ringing" }).getByRole("listitem");
  const press = (name, text) => rings.filter({ hasText: text }).getByRole("button", { name }).click();
  const timers = async () => (await max.call("Timers")).map(({ label }) => label);
  await page.getByLabel("Search history").fill("anything");
  await max.call("Do", "timer.set", { label: "roast", seconds: 3600 });
  for (const label of ["egg", "tea"]) await max.call("Do", "timer.set", { label, seconds: 1 });
  for (const label of ["stretch", "air the room"])
    await max.call("Do", "reminder.set", { label, when: "in 2 seconds" });
  await expect(rings).toHaveCount(4);
  await max.ask("what time is it?");
  await max.open("Today");
  await expect(rings).toHaveCount(4);
  await max.inspect("rings");

  await press("Snooze", "stretch");
  await expect.poll(() => max.call("Alarms")).toMatchObject([{ label: "stretch" }]);
  await press("Stop", "egg");
  await expect(rings).toHaveText([/tea/, /air the room/]);
  expect(await max.call("UnansweredRings")).toHaveLength(2);
  expect(await timers()).toEqual(["roast"]);

  await max.button("Compact").click();
  await page.setViewportSize({ width: 420, height: 230 });
  await max.inspect("rings-compact");
  await press("Stop", "air the room");
  await expect(rings).toHaveText([/tea/]);
  await max.call("Ask", "stop the tea timer");
  await expect(rings).toHaveCount(0);

  await max.call("Do", "timer.set", { label: "toast", seconds: 1 });
  await press("Snooze", "toast");
  await expect.poll(timers).toEqual(["roast", "toast"]);
});
