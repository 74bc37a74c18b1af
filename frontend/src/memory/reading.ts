import { signal } from "@preact/signals";
import { act, type Done } from "../state/actions";
import { go } from "../state/app";

/** What came of reading one path. */
export type PathOutcome = NonNullable<Done<"files.watch">["result"]["refused"]>[number];

/** The paths of the last drop that MAX could not take at all. */
export const refused = signal<PathOutcome[]>([]);

/** Has paths read, and shows the page on which each outcome appears. */
export async function read(paths: string[] | null): Promise<void> {
  if (!paths?.length) return;
  go("memory", "Documents");
  refused.value = (await act("files.watch", { paths })).result.refused ?? [];
}
