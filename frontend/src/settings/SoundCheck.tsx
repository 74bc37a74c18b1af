import { Mic, Volume2 } from "lucide-preact";
import type { VNode } from "preact";
import { api } from "../backend";
import { level } from "../state/app";
import { Button } from "../ui/Button";
import { Meter } from "../ui/inputs";

export function SoundCheck(): VNode {
  return (
    <div class="buttons sound-check">
      <Mic aria-hidden />
      <div class="grow">
        <Meter label="Microphone level" value={level.value} />
      </div>
      <Button icon={Volume2} onClick={api.TestSpeaker}>
        Test the speaker
      </Button>
    </div>
  );
}
