import { signal } from "@preact/signals";
import type { RetrievalResult } from "../api.gen";
import { api } from "../backend";
import { go } from "../state/app";

/** The paths of the last drop that MAX could not take at all. */
export const refused = signal<RetrievalResult[]>([]);

/** Has paths read, and shows the page on which each outcome appears. */
export async function read(paths: string[] | null): Promise<void> {
  if (!paths?.length) return;
  go("memory", "Documents");
  refused.value = (await api.Read(paths)) ?? [];
}
