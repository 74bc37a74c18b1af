import {
  AppWindow,
  ChevronLeft,
  ChevronRight,
  Download,
  Mic,
  SearchX,
  ShieldCheck,
  Sparkle,
  Terminal,
  Undo2,
  type LucideIcon,
} from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Activity } from "../api.gen";
import { api } from "../backend";
import { BrokenChain } from "../conversation/Problems";
import { count, moment, sentence } from "../format";
import { act } from "../state/actions";
import { status } from "../state/app";
import { useQuery } from "../state/query";
import { tell } from "../state/toast";
import { Button } from "../ui/Button";
import { SearchBox, Select } from "../ui/inputs";
import { Badge, Empty, Loaded } from "../ui/layout";

const pageSize = 50;

const actors: Record<string, [string, LucideIcon]> = {
  "person:voice": ["You, by voice", Mic],
  "person:window": ["You, in the window", AppWindow],
  "person:cli": ["You, on the command line", Terminal],
  max: ["MAX", Sparkle],
};

const who: [string, string][] = [
  ["", "Anyone"],
  ["person:", "You"],
  ["person:voice", "You, by voice"],
  ["max", "MAX"],
];

const kinds: [string, string][] = [
  ["", "Everything"],
  ["changes", "Changes"],
  ["answer", "Answers"],
  ["timer", "Timers"],
  ["alarm", "Alarms"],
  ["reminder", "Reminders"],
  ["list", "Lists"],
  ["note", "Notes"],
  ["memory", "Memory"],
  ["read", "Reading"],
  ["cloud", "Cloud"],
  ["config", "Settings"],
  ["network", "Network"],
];

/** One page of rows is on screen at a time, so the log's length costs the window nothing. */
export function Log(): VNode {
  const [filter, setFilter] = useState({ text: "", actor: "", kind: "" });
  const [cursors, setCursors] = useState<number[]>([]);
  const top = useRef<HTMLDivElement>(null);
  const narrow = (change: Partial<typeof filter>): void => {
    setFilter({ ...filter, ...change });
    setCursors([]);
  };
  const turn = (to: number[]): void => {
    setCursors(to);
    top.current?.scrollIntoView();
  };
  const before = cursors.at(-1) ?? 0;
  const changes = filter.kind === "changes";
  const rows = useQuery(
    () =>
      api.Activity({
        text: filter.text.trim(),
        actor: filter.actor,
        action: changes ? "" : filter.kind,
        changes,
        before,
        count: pageSize + 1,
      }),
    [filter, before],
  );
  const last = rows.data?.[pageSize] && rows.data[pageSize - 1];
  return (
    <>
      <BrokenChain />
      <Chain />
      <div class="filters" ref={top}>
        <div class="buttons">
          <SearchBox label="Search the log" value={filter.text} onChange={(text) => narrow({ text })} />
          <Select label="Who" value={filter.actor} options={who} onChange={(actor) => narrow({ actor })} />
          <Select label="What" value={filter.kind} options={kinds} onChange={(kind) => narrow({ kind })} />
        </div>
        <Loaded query={rows}>
          {(list) =>
            list ? (
              <ol class="card rows" aria-label="Audit log">
                {list.slice(0, pageSize).map((row) => (
                  <Entry key={row.seq} row={row} />
                ))}
              </ol>
            ) : (
              <Empty icon={SearchX}>
                {Object.values(filter).some(Boolean)
                  ? "No row matches these filters."
                  : "All that MAX does or changes will be listed here."}
              </Empty>
            )
          }
        </Loaded>
        {(last ?? before > 0) && (
          <div class="spread">
            <Button icon={ChevronLeft} disabled={!before} onClick={() => turn(cursors.slice(0, -1))}>
              Newer
            </Button>
            <Button icon={ChevronRight} disabled={!last} onClick={() => turn([...cursors, last?.seq ?? 0])}>
              Older
            </Button>
          </div>
        )}
      </div>
    </>
  );
}

function Chain(): VNode {
  const rows = useQuery(api.Rows).data ?? 0;
  const accepted = useQuery(() =>
    api.Activity({ action: "audit.accept", actor: "", text: "", changes: false, before: 0, count: 1 }),
  ).data?.[0];
  const broken = status.value?.broken;
  const whole = accepted ? `The chain is whole since ${moment(accepted.at)}` : "The chain is whole";
  const verify = async (): Promise<void> => {
    const report = await api.Verify();
    if (!report.break) tell(`The chain verifies: ${count(report.rows, "row")}.`);
  };
  const save = async (): Promise<void> => {
    const path = await api.ExportLog();
    if (path) tell(`Exported to ${path}`);
  };
  return (
    <div class="card row chain">
      {!broken && <ShieldCheck aria-hidden />}
      <div class="grow">
        <strong>{broken ? "The chain is broken" : whole}</strong>
        <p class="quiet small">
          {count(rows, "row")}, checked at every start. {broken && `${sentence(broken.reason)} `}
          {accepted && `${accepted.title}.`}
        </p>
      </div>
      <Button onClick={verify}>Verify</Button>
      <Button icon={Download} onClick={save}>
        Export
      </Button>
    </div>
  );
}

function Entry({ row }: { row: Activity }): VNode {
  const [actor, Icon] = actors[row.actor] ?? [row.actor, Sparkle];
  return (
    <li class="row entry">
      <Icon aria-hidden />
      <details class="grow">
        <summary>
          <span class={row.undone ? "undone" : ""}>
            {row.erased ? "The text of this row was erased" : row.title || row.action}
          </span>
          <span class="quiet small">
            {moment(row.at)} · {actor}
            {row.reason && ` · ${row.reason}`}
          </span>
        </summary>
        <dl class="facts">
          {row.title !== row.what && (
            <>
              <dt>As logged</dt>
              <dd class="text">{row.what}</dd>
            </>
          )}
          <dt>Row</dt>
          <dd>{row.seq}</dd>
          <dt>Action</dt>
          <dd>{row.action}</dd>
          <dt>Time</dt>
          <dd>{row.at}</dd>
          <dt>Hash</dt>
          <dd>{row.hash}</dd>
        </dl>
      </details>
      {row.undone && <Badge>Undone</Badge>}
      {row.undoable && !row.undone && (
        <Button
          look="plain"
          icon={Undo2}
          label={`Undo: ${row.title}`}
          onClick={() => act("control.undo", { seq: row.seq })}
        >
          Undo
        </Button>
      )}
    </li>
  );
}
