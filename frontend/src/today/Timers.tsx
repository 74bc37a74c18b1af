import { Pause, Pencil, Play, Plus, Timer as TimerIcon, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Timer } from "../api.gen";
import { api } from "../backend";
import { capital, clock, countdown } from "../format";
import { act } from "../state/actions";
import { go } from "../state/app";
import { useNow, useQuery } from "../state/query";
import { undoable } from "../state/toast";
import { Button } from "../ui/Button";
import { Field, FormDialog, useDialog } from "../ui/Dialog";
import { Meter } from "../ui/inputs";
import { Empty, Section } from "../ui/layout";
import { Stopwatch } from "./Stopwatch";

function nameOf({ label, length }: Timer): string {
  return capital(label) || (length % 60 === 0 ? `${length / 60} min` : `${countdown(length)} timer`);
}

/** Timers of one name are numbered in the order that they were set. */
function uniqueName(timer: Timer, all: Timer[]): string {
  const namesakes = all.filter((other) => nameOf(other) === nameOf(timer));
  return namesakes.length > 1 ? `${nameOf(timer)} (${namesakes.indexOf(timer) + 1})` : nameOf(timer);
}

/** The timers with their names and the seconds they have left. It ticks only while one runs. */
function useTimers(): (Timer & { name: string })[] | undefined {
  const { data } = useQuery(async () => (await api.Timers()) ?? []);
  const now = useNow(data?.some(({ paused }) => !paused) ?? false);
  return data?.map((timer) => ({
    ...timer,
    name: uniqueName(timer, data),
    left: timer.paused ? timer.left : (Date.parse(timer.ends) - now) / 1000,
  }));
}

export function Timers(): VNode {
  const timers = useTimers();
  const [dialog, open] = useDialog();
  const edit = (timer?: Timer): void => open((close) => <TimerForm timer={timer} onClose={close} />);
  return (
    <Section
      title="Timers"
      actions={
        <Button look="plain" icon={Plus} label="Add a timer" onClick={() => edit()}>
          Add
        </Button>
      }
    >
      {timers?.length === 0 && <Empty icon={TimerIcon}>Try “set a tea timer for four minutes”.</Empty>}
      {timers?.map((timer) => {
        const { id, name } = timer;
        return (
          <div key={timer.id} class="row timer">
            <span class="left number" role="timer">
              {countdown(timer.left)}
            </span>
            <div class="grow">
              <p class="spread">
                <strong class="clip">{name}</strong>
                <span class="quiet small number">{timer.paused ? "Paused" : clock(timer.ends)}</span>
              </p>
              <Meter label={name} value={timer.left} max={timer.length} />
            </div>
            <div class="row-actions">
              <Button look="plain" label={`+1 min for ${name}`} onClick={() => act("timer.add", { id, seconds: 60 })}>
                +1 min
              </Button>
              <Button
                icon={timer.paused ? Play : Pause}
                label={`${timer.paused ? "Resume" : "Pause"} ${name}`}
                onClick={() => act(timer.paused ? "timer.resume" : "timer.pause", { id })}
              />
              <Button icon={Pencil} label={`Edit ${name}`} onClick={() => edit(timer)} />
              <Button icon={X} label={`Cancel ${name}`} onClick={() => undoable(act("timer.cancel", { id }))} />
            </div>
          </div>
        );
      })}
      <Stopwatch />
      {dialog}
    </Section>
  );
}

/** A bare number is minutes. Anything else is passed on as it was typed. */
function amountOf(typed: string): { duration: string } {
  return { duration: Number.isFinite(Number(typed)) ? `${Number(typed)} minutes` : typed };
}

function TimerForm({ timer, onClose }: { timer?: Timer; onClose: () => void }): VNode {
  const save = async (value: (name: string) => string): Promise<void> => {
    const [label, length] = [value("label"), value("length").trim()];
    if (!timer) {
      await act("timer.set", { label, ...amountOf(length) });
      return;
    }
    if (length) await act("timer.change", { id: timer.id, ...amountOf(length) });
    if (label !== timer.label) await act("timer.rename", { id: timer.id, name: label });
  };
  return (
    <FormDialog
      title={timer ? "Edit the timer" : "Add a timer"}
      verb={timer ? "Save" : "Start"}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Length, in minutes or in words">
        <input name="length" required={!timer} placeholder={timer ? "Unchanged" : "10, or 1 hour 30 minutes"} />
      </Field>
      <Field label="Name, if you like">
        <input name="label" defaultValue={timer?.label} />
      </Field>
    </FormDialog>
  );
}

/** The timers in sight from every page, and in the compact window. */
export function RunningTimers(): VNode {
  return (
    <div class="running">
      {useTimers()?.map((timer) => (
        <button key={timer.id} type="button" title={timer.name} onClick={() => go("today")}>
          {timer.paused ? <Pause role="img" aria-label="Paused" /> : <TimerIcon aria-hidden />}
          <span class="grow clip">{timer.name}</span>
          <b class="number">{countdown(timer.left)}</b>
        </button>
      ))}
    </div>
  );
}
