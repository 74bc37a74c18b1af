import type { VNode } from "preact";
import { api } from "../backend";
import { Button } from "../ui/Button";
import { Section } from "../ui/layout";
import { Backups } from "./Backups";
import { Setting, SettingRow } from "./Setting";

const shortcuts = [
  ["Hold to talk", "Ctrl Space"],
  ["Stop speaking", "Esc"],
  ["Mute or unmute", "Ctrl M"],
  ["Go to the text box", "Ctrl L"],
  ["Go to a page", "Ctrl 1…5"],
  ["Quit", "Ctrl Q"],
];

export function General(): VNode {
  return (
    <>
      <Section title="Window">
        <Setting
          name="window.theme"
          title="Theme"
          help="Light or dark colours."
          options={[
            ["system", "Follow the system"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
        />
        <Setting
          name="weather.units"
          title="Weather units"
          help="For temperature, wind and rain."
          options={[
            ["auto", "Those of your region"],
            ["metric", "°C, km/h, mm"],
            ["us", "°F, mph, inches"],
            ["uk", "°C, mph, mm"],
          ]}
        />
        <Setting name="login.start" title="Start at login" />
        <SettingRow
          title="Quit"
          help="Nothing rings until MAX starts again. With a tray icon, closing the window leaves MAX running."
        >
          <Button onClick={api.Quit}>Quit MAX</Button>
        </SettingRow>
      </Section>
      <Section title="Network">
        <Setting name="network.offline" title="Offline" />
        <Setting name="network.allow" title="Allowed hosts" placeholder="None" />
        <Setting name="weather.base_url" title="Weather address" placeholder="Open-Meteo’s own" />
        <Setting name="rates.base_url" title="Exchange rates’ address" placeholder="The bank’s own" />
      </Section>
      <Backups />
      <Section title="Keyboard">
        {shortcuts.map(([does, keys]) => (
          <div key={does} class="row">
            <span class="grow">{does}</span>
            {keys?.split(" ").map((key) => (
              <kbd key={key} class="quiet">
                {key}
              </kbd>
            ))}
          </div>
        ))}
      </Section>
    </>
  );
}
