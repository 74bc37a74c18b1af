import { expect, test } from "./max.js";

test("timers, alarms, reminders, lists and notes can all be edited", async ({ max, page }) => {
  await max.start();
  const section = (name) => page.getByRole("region", { name });
  const fill = async (opener, fields, verb = "Save") => {
    await page.getByRole("button", { name: opener }).click();
    for (const [label, value] of Object.entries(fields)) await page.getByRole("dialog").getByRole("textbox", { name: label }).fill(value);
    await max.button(verb).click();
  };

  await test.step("a turn's change is undone from the turn", async () => {
    const turn = await max.ask("set a rice timer for twelve minutes");
    await expect(page.getByRole("complementary")).toContainText(/Rice1[12]:\d\d/);
    await max.button("That’s wrong", turn).click();
    await expect(page.getByText("Marked as wrong in the log")).toBeVisible();
    await max.button("Undo", turn).click();
    await expect(turn).toContainText("Undone");
    await expect(page.getByRole("complementary")).not.toContainText("Rice");
  });

  await max.open("Today");
  await fill("Add a timer", { Length: "soonish" }, "Start");
  await expect(page.getByRole("alert")).toContainText("length of time");
  await page.getByLabel("Length").fill("20");
  await page.getByLabel("Name").fill("dough");
  await max.button("Start").click();
  await max.button("Pause Dough").click();
  await expect(section("Timers")).toContainText("Paused");
  await fill("Edit Dough", { Length: "an hour and a half", Name: "bread" });
  await expect(section("Timers")).toContainText(/1:(30|29):\d\dBread/);

  await fill("Add an alarm", { When: "every weekday at 6:30 am", Name: "swim" });
  await fill("Edit swim", { Name: "rowing" });
  await expect(section("Alarms")).toContainText("RowingEvery weekday at 6:30 AM");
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
  await max.button("Tick off steel pegs").click();
  await expect(section("Lists")).not.toContainText("steel pegs");
  await max.button("Undo").click();
  await expect(section("Lists")).toContainText("steel pegs");

  await fill("Add a note", { Note: "The gutter drips." });
  await fill("Edit the note", { Note: "The north gutter drips." });
  await expect(section("Notes")).toContainText("north gutter");
  await max.inspect("today");

  for (const name of ["Cancel Bread", "Cancel rowing", "Cancel water the ferns", "Delete the camping list", "Delete the note"]) {
    await page.getByRole("button", { name }).click();
    await expect(page.getByRole("button", { name })).toBeHidden();
    expect((await max.lastRow()).actor).toBe("person:window");
  }

  await fill("Add a reminder", { When: "in 2 seconds", "Remind me to": "blink" });
  await expect(page.locator(".toast")).toContainText(/blink/i);
  await max.open("Conversation");
  await max.button("Snooze", page.locator(".notice")).click();
  await expect.poll(() => max.call("Alarms")).toMatchObject([{ label: "blink" }]);
});
