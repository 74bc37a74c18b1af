import { Download, Play } from "lucide-preact";
import type { VNode } from "preact";
import type { VoiceChoice } from "../api.gen";
import { api } from "../backend";
import { DownloadProgress } from "../conversation/Downloads";
import { bytes } from "../format";
import { setSetting } from "../state/actions";
import { download } from "../state/app";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { Badge, Section } from "../ui/layout";
import { SettingRow, stored } from "./Setting";

function describe(voice: VoiceChoice, chosen: boolean): string {
  const remarks = [
    voice.slow && "Takes longer to start speaking on a small PC.",
    !voice.downloaded && `A download of ${bytes(voice.bytes)}.`,
    !voice.downloaded && chosen && "It is your choice, and MAX speaks in it once it is here.",
  ];
  return [`${voice.kind}.`, ...remarks.filter(Boolean)].join(" ");
}

function Choice({ voice, chosen }: { voice: VoiceChoice; chosen: boolean }): VNode {
  const { id, speaker, downloaded } = voice;
  const progress = download.value?.progress;
  const waits = !downloaded && download.value?.running;
  const onceHere = (next: () => Promise<unknown>) => async (): Promise<void> => {
    if (downloaded || (await api.GetVoice(id))) await next();
  };
  const hear = downloaded ? "Hear" : "Download and hear";
  return (
    <SettingRow title={speaker} help={describe(voice, chosen)}>
      <div class="buttons">
        <Button
          icon={downloaded ? Play : Download}
          label={`${hear} ${speaker}`}
          disabled={waits}
          onClick={onceHere(() => api.HearVoice(id))}
        >
          {hear}
        </Button>
        {chosen && downloaded ? (
          <Badge tone="good">In use</Badge>
        ) : (
          <Button label={`Use ${speaker}`} disabled={waits} onClick={onceHere(() => setSetting("voice.name", id))}>
            Use
          </Button>
        )}
      </div>
      {waits && progress?.name === voice.model && <DownloadProgress progress={progress} />}
    </SettingRow>
  );
}

export function Voices(): VNode {
  const chosen = stored.value.find(({ key }) => key === "voice.name")?.value;
  return (
    <Section title="Voices">
      {useQuery(api.Voices).data?.map((voice) => (
        <Choice key={voice.id} voice={voice} chosen={voice.id === chosen} />
      ))}
    </Section>
  );
}
