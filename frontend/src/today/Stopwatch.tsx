import { Play, RotateCcw, Square } from "lucide-preact";
import type { VNode } from "preact";
import { countdown } from "../format";
import { problemOf } from "../problems";
import { act } from "../state/actions";
import { useNow, useQuery } from "../state/query";
import { Button } from "../ui/Button";

interface Reading {
  seconds: number;
  running: boolean;
  at: number;
}

/** Undefined if the stopwatch has never been started. */
async function read(): Promise<Reading | undefined> {
  try {
    const { result } = await act("timer.stopwatch_read", {});
    return { ...result, at: Date.now() };
  } catch (failure) {
    if (problemOf(failure).code === "not_found") return undefined;
    throw failure;
  }
}

/** The last row of the timers. */
export function Stopwatch(): VNode {
  const { seconds = 0, running = false, at = 0 } = useQuery(read).data ?? {};
  const now = useNow(running);
  const since = running ? Math.round((now - at) / 1000) : 0;
  return (
    <div class="row timer" role="group" aria-label="Stopwatch">
      <span class={running ? "left number" : "left number quiet"}>{countdown(seconds + since)}</span>
      <strong class="grow">Stopwatch</strong>
      <div class="row-actions">
        {running ? (
          <Button icon={Square} label="Stop the stopwatch" onClick={() => act("timer.stopwatch_stop", {})} />
        ) : (
          <Button
            icon={seconds > 0 ? RotateCcw : Play}
            label="Start the stopwatch from zero"
            onClick={() => act("timer.stopwatch_start", {})}
          />
        )}
      </div>
    </div>
  );
}
