import type { VNode } from "preact";
import { api } from "../backend";
import { Downloads, useMissing } from "../conversation/Downloads";
import { Faults } from "../conversation/Problems";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Badge, Section } from "../ui/layout";
import { Setting, SettingRow } from "./Setting";

export function Models(): VNode {
  const missing = useMissing();
  const model = useQuery(api.LocalModel);
  const choices = useQuery(api.LocalChoices).data;
  const suggestion = choices ? ` Suggested for this PC: ${choices.fitting}.` : "";
  return (
    <>
      <Section title="Language model">
        <SettingRow title="Answering now" help={model.error ?? "It runs on this PC, through Ollama."}>
          {model.data && <Badge tone="good">{model.data}</Badge>}
        </SettingRow>
        <Setting
          name="local.model"
          title="Local model"
          help={`Any model of Ollama’s. Empty picks one that fits.${suggestion}`}
          placeholder="Chosen for this PC"
          suggestions={choices && [...new Set([choices.fitting, ...(choices.installed ?? [])])]}
        />
      </Section>
      <Section title="Downloads">
        <div class="padded">{missing ? <Downloads missing={missing} /> : <p class="quiet">Looking…</p>}</div>
      </Section>
      <Faults only={["qdrant"]} />
      <Section title="Search">
        <Setting name="qdrant.url" title="Qdrant address" placeholder="The embedded index" />
        <Setting name="qdrant.key_env" title="Qdrant key" placeholder="None" />
        <Setting name="qdrant.start" title="Start Qdrant" />
        <SettingRow title="Indexes" help="They are made from the database, so rebuilding them loses nothing.">
          <Button onClick={() => act("files.rebuild", {}).then(() => tell("The indexes are rebuilt."))}>Rebuild</Button>
        </SettingRow>
      </Section>
    </>
  );
}
