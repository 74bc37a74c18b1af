import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../problems";
import { refresh } from "../state/query";
import { Button } from "./Button";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, textarea, select")?.focus();
    return () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus());
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="section-header">
        <h2 id={id}>{title}</h2>
        <Button icon={X} label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

interface FormProps extends Props {
  verb: string;
  danger?: boolean;
  disabled?: boolean;
  /** Receives the form's values, by name. A failure is shown in the form, which keeps what was typed. */
  onSubmit: (value: (name: string) => string) => Promise<unknown>;
}

export function FormDialog({ title, onClose, verb, danger, disabled, onSubmit, children }: FormProps): VNode {
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const submit = async (form: FormData): Promise<void> => {
    const valueOf = (name: string): string => {
      const value = form.get(name);
      return typeof value === "string" ? value : "";
    };
    setBusy(true);
    try {
      await onSubmit(valueOf);
      refresh();
      onClose();
    } catch (failure) {
      setError(messageOf(failure));
      setBusy(false);
    }
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        class="form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy && !disabled) void submit(new FormData(event.currentTarget));
        }}
      >
        {children}
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        <div class="buttons end">
          <Button onClick={onClose}>Cancel</Button>
          <Button submit look={danger ? "danger" : "primary"} disabled={busy || disabled}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** Returns the open dialog, to be rendered, and a function that opens one. */
export function useDialog(): [VNode | undefined, (make: (close: () => void) => VNode) => void] {
  const [dialog, setDialog] = useState<VNode | undefined>(undefined);
  return [dialog, (make) => setDialog(make(() => setDialog(undefined)))];
}
