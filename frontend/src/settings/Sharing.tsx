import { Copy } from "lucide-preact";
import type { VNode } from "preact";
import type { Shareable } from "../api.gen";
import { api, runtime } from "../backend";
import { capital } from "../format";
import { setSetting } from "../state/actions";
import { useQuery } from "../state/query";
import { attempt, tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Switch } from "../ui/inputs";
import { Badge, Loaded, Section } from "../ui/layout";

const setting = "mcp.actions";
let lastChange: Promise<unknown> = Promise.resolve();

/** One setting lists them all, so each change waits for the last and starts from what that stored. */
function share(name: string, on: boolean): void {
  const change = async (): Promise<void> => {
    const all = (await api.Shareables()) ?? [];
    const shared = all.filter((action) => (action.name === name ? on : action.shared));
    await setSetting(setting, shared.map((action) => action.name).join(","));
  };
  lastChange = lastChange.then(() => attempt(change()));
}

function familyOf({ name }: Shareable): string {
  return name.slice(0, name.indexOf("."));
}

/** MAX as an MCP server. */
export function Sharing(): VNode {
  const actions = useQuery(api.Shareables).data ?? [];
  const families = [...new Set(actions.map(familyOf))];
  const shared = actions.filter((action) => action.shared).length;
  return (
    <>
      <p class="quiet">
        An editor or another assistant on this PC can use MAX through MCP, for example to search your memory or keep
        your lists. It can do only what you switch on below, and each call is logged under its name.
      </p>
      <Loaded query={useQuery(api.MCPServer, [], false)}>
        {(server) => <Snippet text={JSON.stringify({ mcpServers: { max: server } }, null, 2)} />}
      </Loaded>
      <div class="spread">
        <p role="status">{shared === 0 ? "Nothing is shared." : `Shared: ${shared} of ${actions.length} actions.`}</p>
        {shared > 0 && <Button onClick={() => setSetting(setting, "")}>Switch all off</Button>}
      </div>
      {families.map((family) => (
        <Section key={family} title={capital(family)}>
          {actions
            .filter((action) => familyOf(action) === family)
            .map((action) => (
              <Action key={action.name} action={action} />
            ))}
        </Section>
      ))}
    </>
  );
}

function Snippet({ text }: { text: string }): VNode {
  const copy = async (): Promise<void> => {
    if (!(await runtime.ClipboardSetText(text)))
      throw new Error("The clipboard did not take it. Select the text and copy it.");
    tell("Copied.");
  };
  return (
    <Section
      title="Paste this into the other program’s MCP settings"
      actions={
        <Button icon={Copy} onClick={copy}>
          Copy
        </Button>
      }
    >
      <pre class="padded text">{text}</pre>
    </Section>
  );
}

function Action({ action: { name, description, read_only, shared } }: { action: Shareable }): VNode {
  return (
    <div class="row">
      <div class="grow">
        <p>{description}</p>
        <p class="quiet small">{name}</p>
      </div>
      {read_only && <Badge>Only reads</Badge>}
      <Switch label={`Share ${name}`} on={shared} onChange={(on) => share(name, on)} />
    </div>
  );
}
