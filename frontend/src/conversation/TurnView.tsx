import { Mic, ThumbsDown, ThumbsUp, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SpendgateCharge, TurnRecord } from "../api.gen";
import { capital, clock, dollars, milliseconds } from "../format";
import { act, converse } from "../state/actions";
import { newestSeq, seqOf, type Turn } from "../state/conversation";
import { launch, tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Badge, Prose } from "../ui/layout";
import { Citations, withoutBold } from "./Citation";
import { Stages, timeOf } from "./Stages";
import { review } from "./Waiting";

/** undone is undefined for a turn that changed nothing. */
export function TurnView({ turn, undone }: { turn: Turn; undone?: boolean }): VNode {
  const [open, setOpen] = useState(false);
  const { record } = turn;
  const time = record && timeOf(record);
  const { charge } = (record?.result ?? {}) as { charge?: SpendgateCharge };
  return (
    <article class="turn" aria-busy={!record}>
      {turn.heard && turn.announced && <p class="quiet small clip">About “{turn.heard}”</p>}
      {turn.heard && !turn.announced && (
        <p class="heard text">
          {turn.spoken && <Mic role="img" aria-label="Spoken" />}
          <span class="hidden">You: </span>
          {turn.heard}
        </p>
      )}
      <p class={`reply text ${record ? record.status : "growing"}`}>
        <span class="hidden">MAX: </span>
        {record && !turn.reply ? (
          <span class="quiet">Stopped before it answered.</span>
        ) : (
          <Prose text={withoutBold(turn.reply)} />
        )}
      </p>
      {record && Boolean(record.sources?.length) && <Citations record={record} />}
      {record && record.tier > 0 && (
        <div class="about">
          {turn.reply && <Standing record={record} />}
          <button type="button" class="link" aria-expanded={open} title="Time by stage" onClick={() => setOpen(!open)}>
            Tier {record.tier}
            {time !== undefined && ` · ${milliseconds(time)}`}
          </button>
          {charge && (
            <span class="number">
              {charge.basis === "estimate" ? "Estimate" : "Cost"} {dollars(charge.amount_micros)}
            </span>
          )}
          <time>{clock(turn.at)}</time>
          {undone && <Badge>Undone</Badge>}
          {record.status === "failed" && record.approval && (
            <button type="button" class="link" onClick={() => launch(queueAgain(record.approval))}>
              Queue it again
            </button>
          )}
          <span class="turn-actions">
            {undone === false && (
              <Button icon={Undo2} label="Undo" onClick={() => act("control.undo", { seq: seqOf(turn) })} />
            )}
            {seqOf(turn) > 0 && <Verdict seq={seqOf(turn)} />}
          </span>
        </div>
      )}
      {open && record && <Stages record={record} />}
    </article>
  );
}

/** However often it is asked for, one copy waits. */
async function queueAgain(id: string): Promise<void> {
  await act("cloud.retry", { id });
  review();
}

function Verdict({ seq }: { seq: number }): VNode {
  const [given, setGiven] = useState<boolean | undefined>(undefined);
  const judge = async (right: boolean): Promise<void> => {
    const action = right ? "memory.right" : "memory.wrong";
    // A verdict on the newest answer is a turn, so that the next words can give the right one.
    if (seq === newestSeq.value) await converse(action, { seq }, right ? "That’s right" : "That’s wrong");
    else tell((await act(action, { seq })).reply);
    setGiven(right);
  };
  return (
    <>
      <Button
        icon={ThumbsUp}
        label="That’s right"
        pressed={given === true}
        onClick={() => given !== true && judge(true)}
      />
      <Button
        icon={ThumbsDown}
        label="That’s wrong"
        pressed={given === false}
        onClick={() => given !== false && judge(false)}
      />
    </>
  );
}

const statuses: Record<string, string> = { asked: "Needs a detail", waiting: "Asked for approval", started: "Started" };

function Standing({ record }: { record: TurnRecord }): VNode {
  if (record.error?.code === "stopped") return <Badge>Stopped</Badge>;
  if (record.status === "failed") return <Badge tone="bad">Failed</Badge>;
  const status = statuses[record.status];
  return (
    <>
      {status ? (
        <Badge>{status}</Badge>
      ) : (
        <span class={`certainty ${record.certainty}`}>{capital(record.certainty)}</span>
      )}
      {record.model && !record.sources?.length && <Badge tone="warn">Model only, no source</Badge>}
    </>
  );
}
