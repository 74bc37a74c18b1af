import { signal } from "@preact/signals";
import type { Download, Status } from "../api.gen";
import { api } from "../backend";
import { launch } from "./toast";

export type PageName = "conversation" | "today" | "memory" | "activity" | "settings";

export const place = signal<{ page: PageName; tab?: string }>({ page: "conversation" });
export const compact = signal(false);
export const status = signal<Status | undefined>(undefined);
export const download = signal<Download | undefined>(undefined);

/** off, asleep, listening, thinking or speaking. */
export const voice = signal("off");
export const level = signal(0);
/** What is heard so far. */
export const words = signal("");

export function go(page: PageName, tab?: string): void {
  place.value = { page, tab };
  if (compact.value) setCompact(false);
}

export function setCompact(on: boolean): void {
  compact.value = on;
  launch(api.Compact(on));
}
