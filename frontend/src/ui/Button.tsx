import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../state/toast";

interface Props {
  /** A returned promise keeps the button busy, and its failure is shown. */
  onClick?: () => unknown;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon, or a fuller name than its text. */
  label?: string;
  look?: "primary" | "plain" | "danger";
  pressed?: boolean;
  disabled?: boolean;
  submit?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon: Icon, label, look, pressed, disabled, submit, children }: Props): VNode {
  const [busy, setBusy] = useState(false);
  const click = (): void => {
    const result = busy || disabled ? undefined : onClick?.();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    void attempt(result).then(() => setBusy(false));
  };
  // aria-disabled, unlike disabled, lets the button keep the keyboard's focus.
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look ?? (children ? "" : "plain")} ${children ? "" : "icon"}`}
      aria-label={label}
      title={children ? undefined : label}
      aria-pressed={pressed}
      aria-disabled={busy || disabled}
      onClick={click}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
