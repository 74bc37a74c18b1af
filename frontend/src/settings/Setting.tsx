import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Setting as Stored } from "../api.gen";
import { api } from "../backend";
import { messageOf } from "../problems";
import { setSetting } from "../state/actions";
import { Select, Switch } from "../ui/inputs";
import { Prose } from "../ui/layout";

/** The table of settings as it was last loaded. */
export const stored = signal<Stored[]>([]);

/** A title, one sentence and a control. */
export function SettingRow({
  title,
  help,
  children,
}: {
  title: string;
  help: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="row setting">
      <div class="grow">
        <h3>{title}</h3>
        <p class="quiet small">
          <Prose text={help} />
        </p>
      </div>
      {children}
    </div>
  );
}

interface Props {
  name: string;
  title: string;
  /** In place of the table's sentence, where that is written for the command line. */
  help?: string;
  options?: [string, string][];
  range?: { min: number; max: number; step: number; unit: string };
  placeholder?: string;
  /** Offered under a text box, which takes other values too. */
  suggestions?: string[];
}

/** Saves when the control is left or changed. A refused value stays in the box, with the reason. */
export function Setting({ name, title, help, options, range, placeholder, suggestions }: Props): VNode {
  const setting = stored.value.find(({ key }) => key === name);
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [error, setError] = useState("");
  const value = draft ?? setting?.value ?? "";
  const save = async (next: string): Promise<void> => {
    try {
      if (next !== (setting?.value ?? "")) await setSetting(name, next);
      stored.value = (await api.Settings()) ?? [];
      setDraft(undefined);
      setError("");
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  const typed = {
    value,
    "aria-label": title,
    onInput: (event: { currentTarget: HTMLInputElement }) => setDraft(event.currentTarget.value),
    onChange: (event: { currentTarget: HTMLInputElement }) => void save(event.currentTarget.value),
  };
  let control = (
    <input type="text" {...typed} placeholder={placeholder} spellcheck={false} aria-invalid={error !== ""} />
  );
  if (options) {
    control = <Select label={title} value={value} options={options} onChange={(next) => void save(next)} />;
  } else if (range) {
    control = (
      <div class="range">
        <input type="range" min={range.min} max={range.max} step={range.step} {...typed} />
        <span class="number quiet">
          {value}
          {range.unit}
        </span>
      </div>
    );
  } else if (setting?.default === "on" || setting?.default === "off") {
    control = <Switch label={title} on={value === "on"} onChange={(on) => void save(on ? "on" : "off")} />;
  }
  return (
    <SettingRow title={title} help={help ?? setting?.help ?? ""}>
      {control}
      {suggestions && (
        <div class="buttons suggestions">
          {suggestions.map((text) => (
            <button
              key={text}
              type="button"
              class="chip"
              aria-pressed={text === value}
              onClick={() => void save(text === value ? "" : text)}
            >
              {text}
            </button>
          ))}
        </div>
      )}
      {error && (
        <p class="error small" role="alert">
          <Prose text={error} />
        </p>
      )}
    </SettingRow>
  );
}
