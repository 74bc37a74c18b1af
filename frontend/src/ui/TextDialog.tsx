import type { ComponentChildren, VNode } from "preact";
import { Field, FormDialog } from "./Dialog";

interface Props {
  title: string;
  label: string;
  text?: string;
  rows?: number;
  onClose: () => void;
  onSave: (text: string) => Promise<unknown>;
  children?: ComponentChildren;
}

/** Asks for one piece of text. */
export function TextDialog({ title, label, text, rows, onClose, onSave, children }: Props): VNode {
  return (
    <FormDialog title={title} verb="Save" onClose={onClose} onSubmit={(value) => onSave(value("text"))}>
      <Field label={label}>
        {rows ? (
          <textarea name="text" required rows={rows} defaultValue={text} />
        ) : (
          <input name="text" required defaultValue={text} />
        )}
      </Field>
      {children}
    </FormDialog>
  );
}
