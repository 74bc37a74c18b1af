import type { VNode } from "preact";
import { api } from "../backend";
import { Downloads, useMissing } from "../conversation/Downloads";
import { useQuery } from "../state/query";
import { Badge, Section } from "../ui/layout";
import { Setting, SettingRow } from "./Setting";

export function Models(): VNode {
  const missing = useMissing();
  const model = useQuery(api.LocalModel);
  return (
    <>
      <Section title="Language model">
        <SettingRow title="Answering now" help={model.error ?? "It runs on this PC, through Ollama."}>
          {model.data && <Badge tone="good">{model.data}</Badge>}
        </SettingRow>
        <Setting name="local.model" title="Local model" placeholder="Chosen for this PC" />
      </Section>
      <Section title="Downloads">
        <div class="padded">{missing?.length ? <Downloads missing={missing} /> : <p class="quiet">{missing ? "Nothing is missing." : "Looking…"}</p>}</div>
      </Section>
    </>
  );
}
