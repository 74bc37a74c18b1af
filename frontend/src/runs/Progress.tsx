import { Hourglass } from "lucide-preact";
import type { VNode } from "preact";
import type { RunsSummary } from "../api.gen";
import { capital, countdown } from "../format";
import { act } from "../state/actions";
import { useNow } from "../state/query";
import { Button } from "../ui/Button";
import { showRun } from "./Runs";

const doings: Record<string, string> = { draft: "Writing the draft", summarize: "Summarising" };

/** A run at work, with the time since it last moved on. */
export function Progress({ run }: { run: RunsSummary }): VNode {
  const now = useNow(true);
  const stopping = run.status === "stopping";
  return (
    <div class="notice progress">
      <Hourglass aria-hidden />
      <button type="button" class="grow run-title" title="Show the run" onClick={() => showRun(run.id)}>
        <strong role="status">{stopping ? "Reversing the changes" : (doings[run.workflow] ?? "Working")}…</strong>
        <span class="quiet small clip">{capital(run.title)}</span>
      </button>
      <span class="quiet number">{countdown((now - Date.parse(run.updated)) / 1000)}</span>
      {!stopping && <Button onClick={() => act("runs.stop", { id: run.id })}>Stop the run</Button>}
    </div>
  );
}
