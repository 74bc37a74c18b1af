import type { VNode } from "preact";
import type { DeviceInfo } from "../api.gen";
import { api } from "../backend";
import { Faults } from "../conversation/Problems";
import { useQuery } from "../state/query";
import { Section } from "../ui/layout";
import { Pronunciations } from "./Pronunciations";
import { Recognizer } from "./Recognizer";
import { Setting } from "./Setting";
import { SoundCheck } from "./SoundCheck";
import { Voices } from "./Voices";

function choices(devices: DeviceInfo[]): [string, string][] {
  return [["", "The system’s default"], ...devices.map(({ name }): [string, string] => [name, name])];
}

export function Voice(): VNode {
  const devices = useQuery(api.Devices, [], false).data ?? [];
  return (
    <>
      <Faults only={["microphone", "speaker", "speech"]} />
      <Section title="Devices">
        <Setting
          name="voice.microphone"
          title="Microphone"
          help="Where MAX listens."
          options={choices(devices.filter((device) => device.microphone))}
        />
        <Setting
          name="voice.speaker"
          title="Speaker"
          help="Where MAX speaks."
          options={choices(devices.filter((device) => device.speaker))}
        />
        <div class="padded">
          <SoundCheck />
        </div>
      </Section>
      <Section title="Listening">
        <Setting name="wake.name" title="Name" />
        <Setting
          name="wake.mode"
          title="Wake mode"
          help="When MAX takes speech as meant for it."
          options={[
            ["name", "After its name"],
            ["push", "Push to talk"],
            ["open", "Always"],
          ]}
        />
        <Setting name="wake.follow_up_seconds" title="Follow-up" range={{ min: 0, max: 60, step: 1, unit: " s" }} />
        <Recognizer />
        <Setting name="voice.patience" title="Patience" range={{ min: 0.5, max: 4, step: 0.25, unit: "×" }} />
      </Section>
      <Section title="Speaking">
        <Setting name="voice.volume" title="Volume" range={{ min: 0, max: 100, step: 5, unit: "%" }} />
        <Setting name="voice.speed" title="Speed" range={{ min: 0.5, max: 2, step: 0.1, unit: "×" }} />
      </Section>
      <Voices />
      <Pronunciations />
    </>
  );
}
