import { signal } from "@preact/signals";
import { messageOf, refresh } from "./query";

export interface Toast {
  text: string;
  failed: boolean;
}

export const toast = signal<Toast | undefined>(undefined);

/** Good news goes away by itself; a failure stays until it is dismissed or something works. */
export function tell(text: string, failed = false): void {
  const shown = (toast.value = { text, failed });
  if (failed) return;
  setTimeout(() => {
    if (toast.value === shown) toast.value = undefined;
  }, 6000);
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

export function act(work: Promise<unknown>): void {
  void attempt(work);
}
