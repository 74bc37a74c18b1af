import { signal } from "@preact/signals";
import type { TurnRecord } from "../api.gen";
import { messageOf } from "../problems";
import { refresh } from "./query";

export interface Toast {
  text: string;
  failed: boolean;
  /** The audit row that an Undo button reverses. */
  seq?: number;
}

export const toast = signal<Toast | undefined>(undefined);

/** Good news goes away by itself; a failure stays until it is dismissed or something works. */
export function tell(text: string, failed = false, seq?: number): void {
  const shown = (toast.value = { text, failed, seq });
  if (failed) return;
  setTimeout(() => {
    if (toast.value === shown) toast.value = undefined;
  }, 6000);
}

/** What MAX says unasked stays until it is dismissed: the person may be away from the screen. */
export function announce(text: string): void {
  toast.value = { text, failed: false };
}

/** Waits for a change, shows its failure, and says whether it worked. */
export async function attempt(work: Promise<unknown>): Promise<boolean> {
  if (toast.value?.failed) toast.value = undefined;
  try {
    await work;
    return true;
  } catch (error) {
    tell(messageOf(error), true);
    return false;
  } finally {
    refresh();
  }
}

/** Starts a change that nothing waits for. Its failure is shown. */
export function launch(work: Promise<unknown>): void {
  void attempt(work);
}

/** Waits for a removal, then says what went and offers it back. */
export async function undoable(removal: Promise<TurnRecord>): Promise<void> {
  const { reply, audit } = await removal;
  tell(reply, false, audit?.[0]);
}
