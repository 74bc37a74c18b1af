import { MessageCircleQuestion } from "lucide-preact";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { RunsQuestion, RunsSummary } from "../api.gen";
import { capital } from "../format";
import { act } from "../state/actions";
import { Button } from "../ui/Button";
import { useDialog } from "../ui/Dialog";
import { Badge } from "../ui/layout";
import { TextDialog } from "../ui/TextDialog";

const titles: Record<string, string> = {
  review: "Save this draft?",
  tool: "Use this tool?",
  outcome: "Do this again?",
};

/** What a run waits for, other than a paid call, which has the spend gate's card. */
export function QuestionCard({ run, question }: { run: RunsSummary; question: RunsQuestion }): VNode {
  const id = useId();
  const [dialog, open] = useDialog();
  const { kind, subject, text } = question;
  const answer = (verdict: string, words = ""): Promise<unknown> =>
    act("runs.answer", { id: run.id, question: question.id, verdict, text: words });
  const ask = (title: string, label: string, verdict: string, start?: string): void =>
    open((close) => (
      <TextDialog
        title={title}
        label={label}
        text={start}
        rows={5}
        onClose={close}
        onSave={(words) => answer(verdict, words)}
      />
    ));
  return (
    <section class="card padded approval" aria-labelledby={id}>
      <header>
        <MessageCircleQuestion aria-hidden />
        <div class="grow">
          <h2 id={id}>{titles[kind]}</h2>
          <p class="quiet">{capital(run.title)}</p>
        </div>
        <Badge tone="good">Waits for you</Badge>
      </header>
      {kind !== "review" && <p>{text}</p>}
      {subject && (
        <pre tabIndex={0} role="group" aria-label={kind === "review" ? "Draft" : "Arguments"}>
          {subject}
        </pre>
      )}
      <footer>
        <Button look="plain" onClick={() => act("runs.stop", { id: run.id })}>
          {kind === "review" ? "Discard" : "Stop and reverse"}
        </Button>
        <div class="buttons">
          {kind === "review" ? (
            <Button onClick={() => ask("Write it again", "What should change?", "reject")}>Rewrite</Button>
          ) : (
            <Button onClick={() => answer("reject")}>Reject</Button>
          )}
          {subject && (
            <Button
              onClick={() =>
                ask("Edit and approve", kind === "review" ? "Message" : "Arguments, as JSON", "edit", subject)
              }
            >
              Edit
            </Button>
          )}
          <Button look="primary" onClick={() => answer("approve")}>
            Approve
          </Button>
        </div>
      </footer>
      {dialog}
    </section>
  );
}
