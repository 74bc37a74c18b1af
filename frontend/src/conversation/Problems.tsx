import type { VNode } from "preact";
import { api } from "../backend";
import { capital, sentence } from "../format";
import { go, status } from "../state/app";
import { Button } from "../ui/Button";
import { Callout, Prose } from "../ui/layout";
import { Downloads, useMissing } from "./Downloads";

/** What is wrong now, with its remedy. While models are missing, the download is the remedy for what needs them. */
export function Problems(): VNode {
  const missing = useMissing();
  return (
    <>
      <BrokenChain />
      {missing && <Faults except={missing.length > 0 ? ["speech", "model"] : []} />}
      {missing && missing.length > 0 && (
        <div class="card padded">
          <strong>MAX needs its models</strong>
          <Downloads missing={missing} />
        </div>
      )}
    </>
  );
}

const titles: Record<string, string> = {
  microphone: "MAX cannot hear",
  speaker: "MAX cannot speak",
  speech: "Speech is not ready",
  model: "The language model is not ready",
};

const tabs: Record<string, string> = { microphone: "Voice", speaker: "Voice", model: "Models" };

export function Faults({ except }: { except: string[] }): VNode {
  const faults = status.value?.faults?.filter(({ part }) => part !== "audit" && !except.includes(part));
  return (
    <>
      {faults?.map(({ part, text }) => (
        <Callout key={part} title={titles[part] ?? capital(part)} actions={<Button onClick={() => go("settings", tabs[part] ?? "Health")}>Open settings</Button>}>
          <Prose text={sentence(text)} />
        </Callout>
      ))}
    </>
  );
}

export function BrokenChain(): VNode {
  const broken = status.value?.broken;
  if (!broken) return <></>;
  return (
    <Callout title={`The audit log is broken at row ${broken.seq}`} actions={<Button look="danger" onClick={api.AcceptBreak}>Accept the break</Button>}>
      {sentence(broken.reason)} MAX still answers and rings, but changes nothing. Accepting repairs nothing: it records the break for good, and lets MAX go on.
    </Callout>
  );
}
