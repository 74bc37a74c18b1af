import { signal } from "@preact/signals";
import type { ActionsRef } from "../api.gen";
import { api } from "../backend";

export interface Ring extends ActionsRef {
  text: string;
  at: number;
}

/** What has rung and is not answered yet, oldest first. */
export const rings = signal<Ring[]>([]);

/** So long the Go side keeps a ring. An older one is missing there even if nobody has answered it. */
const keptFor = 59 * 60 * 1000;

export function addRing(ref: ActionsRef, text: string): void {
  rings.value = [...rings.value.filter(({ id }) => id !== ref.id), { ...ref, text, at: Date.now() }];
}

export function removeRing(ring: Ring): void {
  rings.value = rings.value.filter((other) => other !== ring);
}

/** Removes the rings that were answered in another way, such as by voice. */
export async function dropAnsweredRings(): Promise<void> {
  const kept = rings.value.filter(({ at }) => Date.now() - at < keptFor);
  if (kept.length === 0) return;
  const unanswered = (await api.UnansweredRings()) ?? [];
  kept.filter(({ id }) => !unanswered.includes(id)).forEach(removeRing);
}
