import { Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { api } from "../backend";
import { countdown } from "../format";
import { act, converse } from "../state/actions";
import { useNow, useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { showRun } from "./Runs";

/** On every page: the changes that MAX chose by itself, for as long as one click reverses them. */
export function Countdowns(): VNode {
  const runs = useQuery(() => api.Runs(0)).data?.filter(({ status }) => status === "countdown") ?? [];
  const now = useNow(runs.length > 0);
  return (
    <>
      {runs.map(({ id, changes, until }) => (
        <div key={id} class="waiting-bar column">
          <div class="notice countdown">
            <Undo2 aria-hidden />
            {until && (
              <b class="number" role="timer">
                {countdown((Date.parse(until) - now) / 1000)}
              </b>
            )}
            <button type="button" class="grow clip" title="Show the run" onClick={() => showRun(id)}>
              {changes
                ?.filter(({ approved, reversed }) => !approved && !reversed)
                .map(({ what }) => what)
                .join(" ")}
            </button>
            <Button look="plain" onClick={() => converse("runs.keep", { id }, "Keep the changes")}>
              Keep
            </Button>
            <Button look="primary" onClick={() => act("runs.stop", { id })}>
              Reverse
            </Button>
          </div>
        </div>
      ))}
    </>
  );
}
