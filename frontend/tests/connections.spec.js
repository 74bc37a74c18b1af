import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { bridge } from "./build.js";
import { test as base, expect } from "./max.js";

const markup = "<img src=x onerror=alert(1)>";
const password = "correct-horse-battery";
const feed = `<rss version="2.0"><channel><title>Harbour News</title>
<item><guid>1</guid><title>The ferry runs again</title></item></channel></rss>`;

function calendar() {
  const today = new Date().toLocaleDateString("sv").replaceAll("-", "");
  const event = (id, ...lines) => ["BEGIN:VEVENT", `UID:${id}`, `DTSTAMP:${today}T000000Z`, ...lines, "END:VEVENT"];
  const hour = (start) => [`DTSTART:${today}T${start}0000`, `DTEND:${today}T${start}4500`];
  return [
    ...["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", "X-WR-CALNAME:Family"],
    ...event(1, ...hour("12"), "SUMMARY:Lunch with Noor", "LOCATION:The Quay"),
    ...event(2, ...hour("01"), `SUMMARY:${markup}`),
    ...event(3, `DTSTART;VALUE=DATE:${today}`, "SUMMARY:Bin day"),
    "END:VCALENDAR\r\n",
  ].join("\r\n");
}

const test = base.extend({
  /** The address of the stand-in for Open-Meteo. */
  weather: async ({ max }, use) => {
    const program = join(bridge, "../weatherserver");
    const cwd = resolve(import.meta.dirname, "../..");
    execFileSync("go", ["build", "-o", program, "./internal/testkit/weatherserver"], { cwd, stdio: "inherit" });
    const server = spawn(program, [], { cwd: max.dir, stdio: ["pipe", "pipe", "inherit"] });
    const [address] = await once(createInterface(server.stdout), "line");
    await use(address);
    server.stdin.end();
  },
  /** It has a feed, and a calendar behind a password. */
  site: async ({ page }, use) => {
    const login = `Basic ${btoa(`ada:${password}`)}`;
    const server = createServer(({ url, headers }, response) => {
      if (url === "/feed") response.end(feed);
      else if (headers.authorization === login) response.end(calendar());
      else response.writeHead(401, { "WWW-Authenticate": 'Basic realm="test"' }).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const stop = () => server.close().closeAllConnections();
    page.on("close", stop);
    await use({ url: `http://127.0.0.1:${server.address().port}`, stop });
  },
});

test("services are connected in Settings, show in Today, and are removed", async ({ max, page, weather, site }) => {
  test.slow();
  await max.start({ TEST_PASSWORD: password });
  await max.set("weather.base_url", weather);
  await max.set("weather.units", "uk");
  const dialog = page.getByRole("dialog");
  const box = (name) => dialog.getByLabel(name, { exact: true });
  const row = (name) => page.getByRole("group", { name });
  const add = async (service, from) => {
    await max.button(`Add ${service}`).click();
    if (from) await dialog.getByRole("combobox").selectOption(from);
  };
  const connect = async () => {
    await max.button("Connect").click();
    await expect(dialog).toBeHidden();
  };

  await max.open("Today");
  await max.button("connect them in Settings").click();

  await test.step("Outlook's mail is said not to work", async () => {
    await add("mail", "Outlook");
    await expect(dialog).toContainText("OAuth");
    await expect(max.button("Connect")).toBeHidden();
    await dialog.getByRole("combobox").selectOption("Gmail");
    await box("Email address").fill("ada@example.org");
    await expect(dialog).toContainText("MAX will reach imap.gmail.com:993, smtp.gmail.com:465.");
    await max.inspect("connect-mail");
    await max.button("Cancel").click();
  });

  await test.step("a password is refused, has no store, and never stays", async () => {
    await add("calendar", "Another CalDAV server");
    await box("Server").fill(`${site.url}/family.ics`);
    await box("User name").fill("ada");
    await box("Password").fill("wrong");
    await max.button("Connect").click();
    await expect(dialog.getByRole("alert")).toContainText("app password");
    await expect(box("Password")).toHaveValue("");
    await box("Password").fill(password);
    await max.button("Connect").click();
    await expect(dialog.getByRole("alert")).toContainText("no key store");
    await max.inspect("connect-error");
    await box("Environment variable").fill("TEST_PASSWORD");
    await max.button("Test").click();
    await expect(dialog.getByRole("status")).toContainText("It works: Family");
    await max.button("Cancel").click();
    expect(JSON.stringify(await max.call("Activity", { count: 50 }))).not.toContain(password);
  });

  await test.step("a file, the weather and a feed", async () => {
    const path = join(max.dir, "family.ics");
    writeFileSync(path, calendar());
    await max.fixture("Choose", path);
    await add("calendar", "A file (.ics)");
    await max.button("Choose a file").click();
    await expect(dialog).toContainText("reaches no host");
    await connect();
    await expect(row("Family")).toContainText(/3 items · Last refresh: Today.*Up to date/);

    await add("weather");
    await expect(dialog).toContainText(`MAX will reach ${new URL(weather).host}`);
    await box("Town").fill("Atlantis");
    await max.button("Test").click();
    await expect(dialog.getByRole("alert")).toContainText("knows no place");
    await box("Town").fill("Galway");
    await connect();

    await add("news");
    await max.button("NPR").click();
    await expect(dialog).toContainText("MAX will reach feeds.npr.org.");
    await box("Link").fill(`${site.url}/feed`);
    await connect();
    site.stop();
    await max.button("Refresh Harbour News").click();
    await expect(row("Harbour News")).toContainText(/Failing.*does not answer/);
    await max.inspect("connections");
  });

  await test.step("Today", async () => {
    await max.call("Do", "reminder.set", { label: "water the plants", when: "today at 11:59 pm" });
    await max.open("Today");
    const entries = page.getByRole("list", { name: "Timeline" }).locator("strong");
    await expect(entries).toHaveText(["Bin day", markup, "Lunch with Noor", "Water the plants"]);
    await expect(row("Forecast")).toContainText(/°C.*Galway/);
    await max.button("Weather data by Open-Meteo.com").click();
    expect(await page.evaluate(() => window.opened)).toBe("https://open-meteo.com/");
    await expect(page.getByRole("region", { name: "Headlines" })).toContainText(/The ferry runs again.*as of/);
    await max.inspect("day");
  });

  await max.open("Settings", "Connections");
  await max.button("Remove Family").click();
  await expect(dialog).toContainText("Disconnect Family? My copy of it goes");
  await max.button("Remove").click();
  await expect(row("Family")).toBeHidden();
  await max.open("Today");
  await expect(page.getByRole("list", { name: "Timeline" }).locator("strong")).toHaveText(["Water the plants"]);
});
