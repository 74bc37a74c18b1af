import { FileInput, Plug } from "lucide-preact";
import type { VNode } from "preact";
import type { CoreTool } from "../api.gen";
import { api } from "../backend";
import { capital, count } from "../format";
import { useQuery } from "../state/query";
import { act, tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Select, Switch } from "../ui/inputs";
import { Badge, Empty, Section } from "../ui/layout";
import { Setting, SettingRow } from "./Setting";

const stages = ["new", "supervised", "trusted"].map((stage): [string, string] => [stage, capital(stage)]);

async function importServers(): Promise<void> {
  const outcomes = (await api.ImportServers()) ?? [];
  const lines = outcomes.map(({ server, outcome, reason }) => `${server}: ${outcome}${reason && `, as ${reason}`}.`);
  if (lines.length > 0) tell(lines.join(" "), outcomes.some(({ outcome }) => outcome === "skipped"));
}

export function Tools(): VNode {
  const servers = useQuery(api.Servers).data;
  const tools = useQuery(api.Tools).data ?? [];
  return (
    <>
      <p class="quiet">The agent works on goals of several steps. Below Trusted, each use waits for you. So does any that cannot be undone, unless you mark its tool read-only.</p>
      <Section title="MCP servers" actions={<Button icon={FileInput} onClick={importServers}>Import a file</Button>}>
        {servers === null && <Empty icon={Plug}>Import the mcpServers file that another assistant uses. Nothing starts until you allow it.</Empty>}
        {servers?.map(({ name, command, args, url, allowed }) => (
          <SettingRow key={name} title={name} help={url ?? [command, ...(args ?? [])].join(" ")}>
            <Button label={`${allowed ? "Stop allowing" : "Allow"} ${name}`} onClick={() => api.AllowTool(name, !allowed)}>{allowed ? "Stop allowing" : "Allow"}</Button>
          </SettingRow>
        ))}
      </Section>
      {servers?.filter(({ allowed }) => allowed).map((server) => (
        <Section key={server.name} title={`Tools of ${server.name}`}>
          {tools.filter(({ name }) => name.startsWith(`${server.name}/`)).map((tool) => <Tool key={tool.name} tool={tool} />)}
        </Section>
      ))}
      <Section title="Skills that the agent uses">{tools.filter(({ name }) => !name.includes("/")).map((tool) => <Tool key={tool.name} tool={tool} />)}</Section>
      <Section title="Limits">
        <Setting name="runs.model" title="Model for runs" help="Each cloud call waits for your yes." options={[["local", "Local"], ["cloud", "Cloud"]]} />
        <Setting name="runs.countdown_seconds" title="Countdown, in seconds" />
        <Setting name="agent.max_steps" title="Steps" />
        <Setting name="agent.max_calls" title="Calls" />
        <Setting name="agent.max_seconds" title="Time, in seconds" />
        <Setting name="runs.keep_days" title="Days to keep steps" />
      </Section>
    </>
  );
}

function Tool({ tool: { name, description, stage, offer, approvals, allowed, changed, read_only } }: { tool: CoreTool }): VNode {
  const outside = name.includes("/");
  return (
    <div class="row setting tool">
      <details class="grow">
        <summary><h3>{name}</h3></summary>
        <p class="quiet small text">{description}</p>
      </details>
      {changed && <Badge tone="warn">Changed by its server</Badge>}
      {offer && <Button look="primary" onClick={() => api.SetStage(name, offer)}>{count(approvals, "approval")}: make it {capital(offer)}</Button>}
      {outside && allowed && (
        <label class="tick small">
          <input type="checkbox" aria-label={`Read-only: ${name}`} checked={read_only} onChange={() => act(api.MarkReadOnly(name, !read_only))} /> Read-only
        </label>
      )}
      {allowed && <Select label={`Stage of ${name}`} value={stage} options={stages} onChange={(next) => act(api.SetStage(name, next))} />}
      {outside && <Switch label={`Allow ${name}`} on={allowed} onChange={(on) => act(api.AllowTool(name, on))} />}
    </div>
  );
}
