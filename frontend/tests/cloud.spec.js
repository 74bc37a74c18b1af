import { expect, test } from "./max.js";

test("a request is held, edited, approved, denied and counted", async ({ max, page }) => {
  await max.start();
  await max.fixture("Cloud", "Tides follow the <b>moon</b>.", 0);
  const card = page.getByRole("region", { name: "Send this to anthropic/stand-in?" });
  const last = page.getByRole("article").last();

  await max.ask("ask Claude to explain tides to ada@example.org");
  await expect(card.getByLabel("Text to send")).toContainText("explain tides");
  await expect(card.getByLabel("Text to send")).not.toContainText("ada@example.org");

  await test.step("with no budget, a yes holds it", async () => {
    await max.button("Approve", card).click();
    await expect(card.getByRole("alert")).toContainText(/Held.*budget/);
    await expect(card.getByRole("alert")).not.toContainText("monthly_usd");
    await max.inspect("approval-held");
    await max.button("Open settings", card).click();
    await page.getByLabel("Monthly budget").fill("5");
    await page.keyboard.press("Enter");
    await max.button("Review").click();
    await expect(card).toContainText("$5.00");
    await expect(card.getByRole("alert")).toBeHidden();
    await expect(max.button("Release", card)).toBeVisible();
    await expect(max.button("Review")).toBeHidden();
    await page.getByLabel("Search history").fill("tides");
    await max.button("Review").click();
    await expect(page.getByRole("group", { name: "Waiting for you" })).toBeFocused();
    expect(await max.fixture("Sent")).toEqual([]);
  });

  await test.step("what is sent is the edited text, once", async () => {
    await max.button("Edit", card).click();
    await page.getByLabel("Question").fill("Why are there two tides a day?");
    await max.inspect("approval-edit");
    await max.button("Save").click();
    await expect(card.getByLabel("Text to send")).toContainText("two tides a day");
    await max.button("Approve", card).dblclick();
    await expect(page.getByRole("article").getByText("Tides follow the <b>moon</b>.")).toBeVisible();
    await expect(last).toContainText(/Tier 2 · \d.*Cost \$0\.0006/);
    await expect(card).toBeHidden();
    const sent = await max.fixture("Sent");
    expect(sent).toHaveLength(1);
    expect(sent[0]).toContain("two tides a day");
    expect(sent[0]).not.toContain("explain tides");
  });

  await test.step("a call that a crash cut short is told of, and is queued again once", async () => {
    await max.ask("ask Claude how glaciers move");
    await max.fixture("CloudStall");
    await max.button("Approve", card).press("Enter");
    await expect.poll(() => max.fixture("Sent")).toHaveLength(2);
    await max.ask("ask Claude why ice floats");
    await max.stop("SIGKILL");
    await max.start();
    await max.fixture("Cloud", "Never sent.", 0);
    await expect(last).toContainText(/MAX stopped before the answer arrived.*I count the \$0\.\d+/);
    for (let i = 0; i < 2; i++) await max.button("Queue it again").press("Enter");
    await expect(card).toHaveCount(2);
    await max.inspect("approval-again");
  });

  await test.step("a double click denies one request, and the conversation says so", async () => {
    await max.slowDoubleClick(max.button("Deny", card.last()));
    await expect(last).toContainText(/About “how glaciers move”.*denied\. Nothing was sent/);
    await expect(card).toContainText("why ice floats"); // it has waited across the restart
    expect(await max.call("Approvals")).toHaveLength(1);
    expect(await max.lastRow()).toMatchObject({ actor: "person:window" });
    expect(await max.fixture("Sent")).toEqual([]);
  });

  await max.open("Activity", "Spend");
  // 100 tokens at $3 a million, and 20 at $15.
  await expect(page.getByRole("region", { name: "Calls" })).toContainText(/estimate.*anthropic\/stand-in\$0\.0006/);
  await max.inspect("spend");
  await max.button("Earlier month").click();
  await expect(page.getByText("No paid call in this month")).toBeVisible();
});
