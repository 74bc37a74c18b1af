import { BellRing } from "lucide-preact";
import type { VNode } from "preact";
import { api } from "../backend";
import { clock } from "../format";
import { problemOf } from "../problems";
import { act } from "../state/actions";
import { status } from "../state/app";
import { useQuery } from "../state/query";
import { dropAnsweredRings, removeRing, type Ring, rings } from "../state/rings";
import { tell } from "../state/toast";
import { Button } from "../ui/Button";

const timerSnooze = 5 * 60;

function silence({ kind, id }: Ring): Promise<unknown> {
  if (kind === "timer") return act("timer.cancel", { id });
  return act(kind === "alarm" ? "alarm.dismiss" : "reminder.dismiss", { id });
}

function ringAgain({ kind, id }: Ring): Promise<{ reply: string }> {
  if (kind === "timer") return act("timer.add", { id, seconds: timerSnooze });
  return act(kind === "alarm" ? "alarm.snooze" : "reminder.snooze", { id });
}

async function stop(ring: Ring): Promise<void> {
  await api.Hush();
  try {
    await silence(ring);
  } catch (failure) {
    const nothingToStore = ["not_found", "audit_broken"].includes(problemOf(failure).code);
    if (!nothingToStore) throw failure;
  }
  removeRing(ring);
}

async function snooze(ring: Ring): Promise<void> {
  await api.Hush();
  tell((await ringAgain(ring)).reply);
  removeRing(ring);
}

/** On every page: each timer, alarm and reminder that has rung, until it is answered. */
export function Rings(): VNode {
  // While the audit log is broken no ring is stored, so each would seem answered.
  useQuery(async () => !status.value?.broken && dropAnsweredRings());
  if (rings.value.length === 0) return <></>;
  return (
    <ul class="rings waiting-bar column" aria-label="Ringing">
      {rings.value.map((ring) => (
        <li key={ring.id} class="notice">
          <BellRing aria-hidden />
          <strong class="grow">{ring.text}</strong>
          <time class="quiet">{clock(ring.at)}</time>
          <Button label={`Snooze: ${ring.text}`} onClick={() => snooze(ring)}>
            Snooze
          </Button>
          <Button look="primary" label={`Stop: ${ring.text}`} onClick={() => stop(ring)}>
            Stop
          </Button>
        </li>
      ))}
    </ul>
  );
}
