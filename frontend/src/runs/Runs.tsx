import "./runs.css";
import { signal } from "@preact/signals";
import { ArrowLeft, Workflow } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RunsRun, RunsSummary, RunsTaken } from "../api.gen";
import { api } from "../backend";
import { capital, count, dollars, milliseconds, moment } from "../format";
import { act } from "../state/actions";
import { go } from "../state/app";
import { useQuery } from "../state/query";
import { Figures } from "../ui/Bars";
import { Button } from "../ui/Button";
import { FormDialog, useDialog } from "../ui/Dialog";
import { Badge, Empty, Loaded, More, Prose, Section } from "../ui/layout";
import { Flowchart } from "./Flowchart";
import { QuestionCard } from "./Question";

const pageSize = 50;
const opened = signal("");

export function showRun(id: string): void {
  opened.value = id;
  go("activity", "Runs");
}

export function Runs(): VNode {
  return opened.value ? <Detail key={opened.value} id={opened.value} /> : <List />;
}

function Standing({ run: { status } }: { run: RunsSummary }): VNode {
  const tones = { done: "good", waiting: "warn", countdown: "warn", failed: "bad" } as const;
  return <Badge tone={Object.entries(tones).find(([name]) => name === status)?.[1]}>{capital(status)}</Badge>;
}

function List(): VNode {
  const [most, setMost] = useState(pageSize);
  const runs = useQuery(async () => (await api.Runs(most)) ?? [], [most]);
  return (
    <Section title="Runs">
      <Loaded query={runs}>
        {(list) => (
          <>
            {list.length === 0 && (
              <Empty icon={Workflow}>
                Work in several steps shows here. Try “draft a message to the landlord about the heating”.
              </Empty>
            )}
            {list.map((run) => (
              <div key={run.id} class="row">
                <button type="button" class="grow run-title" onClick={() => showRun(run.id)}>
                  <span class="clip">{capital(run.title)}</span>
                  <span class="quiet small">
                    {capital(run.workflow)} · {moment(run.started)}
                  </span>
                </button>
                <Standing run={run} />
              </div>
            ))}
            {list.length >= most && <More onClick={() => setMost(most + pageSize)} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Detail({ id }: { id: string }): VNode {
  const run = useQuery(() => api.Run(id));
  return (
    <>
      <div>
        <Button look="plain" icon={ArrowLeft} onClick={() => (opened.value = "")}>
          All runs
        </Button>
      </div>
      <Loaded query={run}>{(data) => <RunView run={data} />}</Loaded>
    </>
  );
}

function RunView({ run }: { run: RunsRun }): VNode {
  const [dialog, open] = useDialog();
  const askToRedo = (step: RunsTaken): void => open((close) => <RedoDialog id={run.id} step={step} onClose={close} />);
  const steps = run.steps ?? [];
  const busy = run.status === "running" || run.status === "stopping";
  const stoppable = ["running", "waiting", "countdown"].includes(run.status);
  const worked = steps.filter(({ next, error }) => next || error).reduce((sum, { ms }) => sum + ms, 0);
  return (
    <>
      <div class="card padded run-summary">
        <div class="buttons">
          <h2 class="grow">{capital(run.title)}</h2>
          <Standing run={run} />
          {stoppable && <Button onClick={() => act("runs.stop", { id: run.id })}>Stop the run</Button>}
        </div>
        {run.report && (
          <p class="text">
            <Prose text={run.report} />
          </p>
        )}
        <Figures
          figures={[
            ["Taken", count(steps.length, "step")],
            ["Time at work", milliseconds(worked)],
            ["Cost", dollars(run.cost_micros)],
          ]}
        />
      </div>
      {run.question && run.question.kind !== "paid" && <QuestionCard run={run} question={run.question} />}
      <Flowchart run={run} />
      <Section title="Steps">
        {steps.length === 0 && <Empty icon={Workflow}>No step has finished yet.</Empty>}
        {steps.map((step) => (
          <Step key={step.n} step={step} onRewind={step.on_path && !busy ? () => askToRedo(step) : undefined} />
        ))}
      </Section>
      {dialog}
    </>
  );
}

function RedoDialog({ id, step, onClose }: { id: string; step: RunsTaken; onClose: () => void }): VNode {
  const { n, name, reverses } = step;
  return (
    <FormDialog
      title={`Redo from “${capital(name)}”?`}
      verb={reverses ? "Reverse and redo" : "Redo"}
      danger={Boolean(reverses)}
      onClose={onClose}
      onSubmit={() => act("runs.rewind", { id, step: n })}
    >
      <p>{reverses ? "MAX will first reverse what it did from there on:" : "There is no change to reverse."}</p>
      {reverses && (
        <ul class="card rows">
          {reverses.map((what, i) => (
            <li key={i} class="row text">
              {what}
            </li>
          ))}
        </ul>
      )}
      <p class="quiet small">What an outside tool did stays, and may be done again. A paid call needs a new yes.</p>
    </FormDialog>
  );
}

function Step({ step, onRewind }: { step: RunsTaken; onRewind?: () => void }): VNode {
  return (
    <div class="row entry">
      <details class="grow">
        <summary>
          <span class={step.next && !step.on_path ? "undone" : ""}>{capital(step.name)}</span>
          <span class="quiet small">
            {milliseconds(step.ms)} · {dollars(step.cost_micros)} · {step.error || step.output}
          </span>
        </summary>
        <dl class="facts">
          <dt>Input</dt>
          <dd class="text">{step.input}</dd>
          <dt>Output</dt>
          <dd class="text">{step.output}</dd>
          {step.error && (
            <>
              <dt>Error</dt>
              <dd class="error">{step.error}</dd>
            </>
          )}
        </dl>
      </details>
      {step.error && <Badge tone="bad">Failed</Badge>}
      {onRewind && (
        <Button look="plain" label={`Redo from here: ${step.name}`} onClick={onRewind}>
          Redo from here
        </Button>
      )}
    </div>
  );
}
