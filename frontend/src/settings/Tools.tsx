import { FileInput, Plug, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { AgentTool } from "../api.gen";
import { api } from "../backend";
import { capital, count } from "../format";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { launch, tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Select, Switch } from "../ui/inputs";
import { Badge, Empty, Section } from "../ui/layout";
import { Setting, SettingRow } from "./Setting";

const stages = ["new", "supervised", "trusted"].map((stage): [string, string] => [stage, capital(stage)]);

async function importServers(): Promise<void> {
  const replies: string[] = [];
  let skipped = false;
  for (const path of (await api.ChooseServerFiles()) ?? []) {
    const { reply, result } = await act("tools.import", { path });
    replies.push(reply);
    skipped ||= result.servers?.some(({ outcome }) => outcome === "skipped") ?? false;
  }
  if (replies.length > 0) tell(replies.join(" "), skipped);
}

function allow(name: string, on: boolean): Promise<unknown> {
  return act(on ? "tools.allow" : "tools.deny", { name });
}

export function Tools(): VNode {
  const servers = useQuery(api.Servers).data;
  const tools = useQuery(api.Tools).data ?? [];
  return (
    <>
      <p class="quiet">
        The agent works on goals of several steps. Below Trusted, each use waits for you. So does any that cannot be
        undone, unless you mark its tool read-only.
      </p>
      <Section
        title="MCP servers"
        actions={
          <Button icon={FileInput} onClick={importServers}>
            Import a file
          </Button>
        }
      >
        {servers === null && (
          <Empty icon={Plug}>
            Import the mcpServers file that another assistant uses. Nothing starts until you allow it.
          </Empty>
        )}
        {servers?.map(({ name, command, args, url, allowed }) => (
          <SettingRow key={name} title={name} help={url ?? [command, ...(args ?? [])].join(" ")}>
            <Button label={`${allowed ? "Stop allowing" : "Allow"} ${name}`} onClick={() => allow(name, !allowed)}>
              {allowed ? "Stop allowing" : "Allow"}
            </Button>
            {!allowed && (
              <Button icon={Trash2} label={`Remove ${name}`} onClick={() => act("tools.remove", { name })} />
            )}
          </SettingRow>
        ))}
      </Section>
      {servers
        ?.filter(({ allowed }) => allowed)
        .map((server) => (
          <Section key={server.name} title={`Tools of ${server.name}`}>
            {tools
              .filter(({ name }) => name.startsWith(`${server.name}/`))
              .map((tool) => (
                <Tool key={tool.name} tool={tool} />
              ))}
          </Section>
        ))}
      <Section title="Skills that the agent uses">
        {tools
          .filter(({ name }) => !name.includes("/"))
          .map((tool) => (
            <Tool key={tool.name} tool={tool} />
          ))}
      </Section>
      <Section title="Limits">
        <Setting
          name="runs.model"
          title="Model for runs"
          help="Each cloud call waits for your yes."
          options={[
            ["local", "Local"],
            ["cloud", "Cloud"],
          ]}
        />
        <Setting name="runs.countdown_seconds" title="Countdown, in seconds" />
        <Setting name="agent.max_steps" title="Steps" />
        <Setting name="agent.max_calls" title="Calls" />
        <Setting name="agent.max_seconds" title="Time, in seconds" />
        <Setting name="tools.timeout_seconds" title="Wait for a server, in seconds" />
        <Setting name="runs.keep_days" title="Days to keep steps" />
      </Section>
    </>
  );
}

function Tool({ tool }: { tool: AgentTool }): VNode {
  const { name, description, stage, offer, approvals, allowed, changed, read_only } = tool;
  const outside = name.includes("/");
  return (
    <div class="row setting tool">
      <details class="grow">
        <summary>
          <h3>{name}</h3>
        </summary>
        <p class="quiet small text">{description}</p>
      </details>
      {changed && <Badge tone="warn">Changed by its server</Badge>}
      {offer && (
        <Button look="primary" onClick={() => act("tools.stage", { name, stage: offer })}>
          {count(approvals, "approval")}: make it {capital(offer)}
        </Button>
      )}
      {outside && allowed && (
        <label class="tick small">
          <input
            type="checkbox"
            aria-label={`Read-only: ${name}`}
            checked={read_only}
            onChange={() => launch(act("tools.read_only", { name, on: !read_only }))}
          />{" "}
          Read-only
        </label>
      )}
      {allowed && (
        <Select
          label={`Stage of ${name}`}
          value={stage}
          options={stages}
          onChange={(next) => launch(act("tools.stage", { name, stage: next }))}
        />
      )}
      {outside && <Switch label={`Allow ${name}`} on={allowed} onChange={(on) => launch(allow(name, on))} />}
    </div>
  );
}
