import { Play, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../backend";
import { messageOf } from "../problems";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { undoable } from "../state/toast";
import { Button } from "../ui/Button";
import { Field } from "../ui/Dialog";
import { Section } from "../ui/layout";
import { SettingRow } from "./Setting";

const longest = 60;

function Teach(): VNode {
  const [name, setName] = useState("");
  const [sound, setSound] = useState("");
  const [error, setError] = useState("");
  const save = async (): Promise<void> => {
    try {
      await act("pronunciation.set", { name, sound });
      setName("");
      setSound("");
      setError("");
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  const box = (value: string, set: (text: string) => void, example: string): VNode => (
    <input
      type="text"
      required
      maxLength={longest}
      spellcheck={false}
      placeholder={example}
      value={value}
      onInput={(event) => set(event.currentTarget.value)}
    />
  );
  return (
    <form
      class="padded teach"
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <p class="quiet small">Write a name the way it sounds. Only MAX’s speech changes, never the spelling.</p>
      <div class="field-line">
        <Field label="Written as">{box(name, setName, "Siobhan")}</Field>
        <Field label="Sounds like">{box(sound, setSound, "shiv-awn")}</Field>
        <Button icon={Play} disabled={!(name + sound).trim()} onClick={() => api.HearName(name, sound.trim())}>
          Hear it
        </Button>
        <Button submit label="Add this name">
          Add
        </Button>
      </div>
      {error && (
        <p class="error small" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

export function Pronunciations(): VNode {
  const taught = useQuery(api.Pronunciations).data;
  return (
    <Section title="Saying names">
      <Teach />
      {taught?.map(({ name, sound }) => (
        <SettingRow key={name} title={name} help={`Sounds like “${sound}”.`}>
          <Button icon={Play} label={`Hear the name ${name}`} onClick={() => api.HearName(name, sound)} />
          <Button icon={X} label={`Remove ${name}`} onClick={() => undoable(act("pronunciation.remove", { name }))} />
        </SettingRow>
      ))}
    </Section>
  );
}
