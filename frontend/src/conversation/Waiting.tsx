import { signal } from "@preact/signals";
import { Hand } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { api } from "../backend";
import { ApprovalCard } from "../cloud/Approval";
import { count } from "../format";
import { Progress } from "../runs/Progress";
import { QuestionCard } from "../runs/Question";
import { go, status } from "../state/app";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";

const inSight = signal(false);
/** Set by the Review button, until the cards have the focus. */
export const reviewing = signal(false);

/** A line for each run at work, and a card for all that waits for the person: paid calls, and runs' questions. */
export function Waiting(): VNode {
  const requests = useQuery(api.Approvals).data ?? [];
  const runs = useQuery(() => api.Runs(0)).data ?? [];
  const cards = [
    ...requests.map((request) => <ApprovalCard key={request.id} request={request} />),
    ...runs.flatMap((run) =>
      run.question && run.question.kind !== "paid"
        ? [<QuestionCard key={run.question.id} run={run} question={run.question} />]
        : [],
    ),
  ];
  return (
    <>
      {runs.map((run) => ["running", "stopping"].includes(run.status) && <Progress key={run.id} run={run} />)}
      {cards.length > 0 && <Cards>{cards}</Cards>}
    </>
  );
}

function Cards({ children }: { children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => (inSight.value = entries.at(-1)?.isIntersecting ?? false));
    if (box.current) observer.observe(box.current);
    return () => {
      observer.disconnect();
      inSight.value = false;
    };
  }, []);
  useEffect(() => {
    if (reviewing.value) box.current?.focus();
    reviewing.value = false;
  }, [reviewing.value]);
  return (
    <div class="approvals" ref={box} tabIndex={-1} role="group" aria-label="Waiting for you">
      {children}
    </div>
  );
}

export function review(): void {
  reviewing.value = true;
  go("conversation");
}

/** Points to the cards from wherever they are out of sight. */
export function WaitingBar(): VNode {
  const waiting = status.value?.approvals ?? 0;
  if (waiting === 0 || inSight.value) return <></>;
  return (
    <div class="waiting-bar column">
      <div class="notice" role="status">
        <Hand aria-hidden />
        <strong class="grow">
          {count(waiting, "request")} {waiting === 1 ? "waits" : "wait"} for your yes
        </strong>
        <Button look="primary" onClick={review}>
          Review
        </Button>
      </div>
    </div>
  );
}
