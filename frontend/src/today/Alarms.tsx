import { AlarmClock, Bell, Pencil, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Alarm } from "../api.gen";
import { capital, moment } from "../format";
import { act } from "../state/actions";
import { undoable } from "../state/toast";
import { Button } from "../ui/Button";
import { Field, FormDialog, useDialog } from "../ui/Dialog";
import { Badge, Empty, Section } from "../ui/layout";

const kinds = {
  alarm: { one: "an alarm", icon: AlarmClock, hint: "wake me at seven", label: "Name, if you like" },
  reminder: { one: "a reminder", icon: Bell, hint: "remind me to stretch at three", label: "Remind me to" },
};

export function Alarms({ kind, all }: { kind: keyof typeof kinds; all: Alarm[] }): VNode {
  const { one, icon, hint, label } = kinds[kind];
  const alarms = all.filter((alarm) => alarm.kind === kind);
  const [dialog, open] = useDialog();
  const save = (alarm: Alarm | undefined, label: string, when: string): Promise<unknown> => {
    if (!alarm) return act(`${kind}.set`, { label, when });
    return act(`${kind}.change`, { id: alarm.id, label, when: when === alarm.when ? undefined : when });
  };
  const edit = (alarm?: Alarm): void =>
    open((close) => (
      <FormDialog
        title={alarm ? `Edit the ${kind}` : `Add ${one}`}
        verb="Save"
        onClose={close}
        onSubmit={(value) => save(alarm, value("label"), value("when"))}
      >
        <Field label="When">
          <input
            name="when"
            required
            defaultValue={alarm?.when}
            placeholder="tomorrow at 7 am, or every weekday at 6:30"
          />
        </Field>
        {alarm?.repeat && <p class="quiet small">Type only a time to keep the days on which it repeats.</p>}
        <Field label={label}>
          <input name="label" required={kind === "reminder"} defaultValue={alarm?.label} />
        </Field>
      </FormDialog>
    ));
  return (
    <Section
      title={`${capital(kind)}s`}
      actions={
        <Button look="plain" icon={Plus} label={`Add ${one}`} onClick={() => edit()}>
          Add
        </Button>
      }
    >
      {alarms.length === 0 && <Empty icon={icon}>Try “{hint}”.</Empty>}
      {alarms.map((alarm) => (
        <div key={alarm.id} class="row">
          <div class="grow">
            <strong>{capital(alarm.label ?? alarm.when)}</strong>
            {alarm.label && <p class="quiet small">{capital(alarm.when)}</p>}
            {alarm.repeat && (
              <p class="quiet small">
                Next: {moment(alarm.at)} {alarm.skips && <Badge tone="warn">Skips until then</Badge>}
              </p>
            )}
          </div>
          <div class="row-actions">
            <Button icon={Pencil} label={`Edit ${alarm.label ?? alarm.when}`} onClick={() => edit(alarm)} />
            <Button
              icon={X}
              label={`Cancel ${alarm.label ?? alarm.when}`}
              onClick={() => undoable(act(`${kind}.cancel`, { id: alarm.id }))}
            />
          </div>
        </div>
      ))}
      {dialog}
    </Section>
  );
}
