import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../problems";

const revision = signal(0);
let pending = false;

/** Makes every query on screen run again. A burst of commits causes one run. */
export function refresh(): void {
  if (pending) return;
  pending = true;
  setTimeout(() => {
    pending = false;
    revision.value++;
  }, 60);
}

export interface Query<T> {
  /** The last result, which stays while the next is on its way. */
  data?: T;
  error?: string;
}

/**
 * Loads from the Go side now, when an input changes and, if live, after every commit.
 * One load runs at a time, so a slow query under many commits neither piles up nor starves.
 */
export function useQuery<T>(load: () => Promise<T>, inputs: unknown[] = [], live = true): Query<T> {
  const [query, setQuery] = useState<Query<T>>({});
  const queue = useRef({ last: Promise.resolve(), newest: 0 }).current;
  useEffect(() => {
    const mine = ++queue.newest;
    queue.last = queue.last.then(async () => {
      if (mine !== queue.newest) return;
      try {
        setQuery({ data: await load() });
      } catch (error) {
        setQuery({ error: messageOf(error) });
      }
    });
  }, [live && revision.value, ...inputs]);
  return query;
}

/** The time, renewed each second while ticking. */
export function useNow(ticking: boolean): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(() => setTicks((n) => n + 1), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}
