import { Archive } from "lucide-preact";
import type { VNode } from "preact";
import { api } from "../backend";
import { bytes, moment } from "../format";
import { useQuery } from "../state/query";
import { tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Empty, Section } from "../ui/layout";
import { SettingRow } from "./Setting";

const kinds: Record<string, string> = { own: ", made by you", replaced: ", replaced by a restore" };

async function backUp(): Promise<void> {
  const path = await api.BackUp();
  if (path) tell(`Backed up to ${path}`);
}

export function Backups(): VNode {
  const kept = useQuery(api.Backups).data;
  return (
    <Section
      title="Backups"
      actions={
        <Button icon={Archive} onClick={backUp}>
          Back up now
        </Button>
      }
    >
      {kept === null && (
        <Empty icon={Archive}>MAX makes one on each day that it runs, and keeps the newest seven.</Empty>
      )}
      {kept?.map(({ path, kind, made, bytes: size }) => (
        <SettingRow key={path} title={moment(made) + (kinds[kind] ?? "")} help={path}>
          <span class="quiet number">{bytes(size)}</span>
        </SettingRow>
      ))}
      {kept && (
        <SettingRow
          title="Going back to one"
          help="That is done while MAX is closed. The manual has the steps, under “Backups and recovery”."
        />
      )}
    </Section>
  );
}
