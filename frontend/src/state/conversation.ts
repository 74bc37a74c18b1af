import { computed, signal } from "@preact/signals";
import type { Event, Exchange, TurnRecord } from "../api.gen";
import { api } from "../backend";
import { explain } from "../problems";
import { launch } from "./toast";

export interface Turn {
  kind: "turn";
  key: string;
  at: string;
  spoken: boolean;
  heard: string;
  /** The reply came by itself, some time after its request. */
  announced?: boolean;
  reply: string;
  /** Set once the turn has ended. */
  record?: TurnRecord;
}

export interface Notice {
  kind: "notice";
  key: string;
  at: string;
  title: string;
  reply: string;
}

export type Item = Turn | Notice;

const pageSize = 40;
/** A window that stays open for weeks keeps this many; the rest are loaded on request. */
const mostItems = 200;

/** Undefined until the stored conversation has loaded. */
export const items = signal<Item[] | undefined>(undefined);
export const hasEarlier = signal(false);
export const answering = computed(() => items.value?.some((item) => item.kind === "turn" && !item.record) ?? false);
export const firstSeq = computed(() => items.value?.map(seqOf).find(Boolean) ?? 0);
export const newestSeq = computed(() => items.value?.map(seqOf).findLast(Boolean) ?? 0);
/** What a screen reader is told: whole replies, never their pieces. */
export const announcement = signal("");

export function seqOf(item: Item): number {
  return (item.kind === "turn" ? item.record?.audit?.[0] : 0) ?? 0;
}

/** A failure is worded for the window, since the stored reply may advise a command. */
export function replyOf({ status, error, reply }: TurnRecord): string {
  return status === "failed" && error ? explain(error) : reply;
}

export function turnOf({ seq, at, actor, record, announced }: Exchange): Turn {
  return {
    kind: "turn",
    key: `row${seq}`,
    at,
    spoken: actor.endsWith("voice"),
    heard: record.heard,
    announced,
    reply: replyOf(record),
    record,
  };
}

export async function loadEarlier(): Promise<void> {
  const stored = (await api.History("", firstSeq.value, pageSize)) ?? [];
  const shown = new Set(items.value?.map(seqOf));
  hasEarlier.value = stored.length === pageSize;
  const earlier = stored.filter(({ seq, retracted }) => !shown.has(seq) && !retracted);
  items.value = [...earlier.map(turnOf).reverse(), ...(items.value ?? [])];
}

function add(item: Item): void {
  const all = [...(items.value ?? []), item];
  if (all.length > mostItems) hasEarlier.value = true;
  items.value = all.slice(-mostItems);
}

function remove(gone: (item: Item) => boolean): void {
  items.value = items.value?.filter((item) => !gone(item));
}

function change(key: string, to: (turn: Turn) => Partial<Turn>): void {
  items.value = items.value?.map((item) =>
    item.key === key && item.kind === "turn" ? { ...item, ...to(item) } : item,
  );
}

/** A cloud model's answer is announced, and stored as a turn. The turn says more: its model and its certainty. */
async function showAsTurn(notice: Notice, seq: number): Promise<void> {
  const stored = (await api.History("", seq + 1, 1))?.find((exchange) => exchange.seq === seq);
  if (!stored?.record.approval || items.value?.some((item) => seqOf(item) === stored.seq)) return;
  items.value = items.value?.map((item) => (item === notice ? turnOf(stored) : item));
}

let notices = 0;

export function apply(event: Event): void {
  const { text = "", title = "", turn: record, row } = event;
  const key = `turn${event.id ?? 0}`;
  const at = new Date().toISOString();
  if (event.kind === "heard") {
    add({ kind: "turn", key, at, spoken: event.actor?.endsWith("voice") ?? false, heard: text, reply: "" });
  } else if (event.kind === "reply") {
    change(key, (turn) => ({ reply: turn.reply + text }));
  } else if (event.kind === "notice") {
    const notice: Notice = { kind: "notice", key: `notice${++notices}`, at, title, reply: text };
    add(notice);
    if (event.announced) launch(showAsTurn(notice, event.announced));
    announcement.value = `${title}. ${text}`;
  } else if (event.kind === "retract" || record?.status === "ignored") {
    remove((item) => item.key === key);
  } else if (record) {
    remove((item) => item.key === `row${record.audit?.[0] ?? 0}`); // it ended while the stored ones loaded
    if (!items.value?.some((item) => item.key === key))
      add({ kind: "turn", key, at, spoken: false, heard: "", reply: "" });
    change(key, () => ({ record, heard: record.heard, reply: replyOf(record) }));
    announcement.value = replyOf(record);
  } else if (row?.voids && row.action !== "audit.accept") {
    // What is forgotten leaves the screen too. An announcement names no row, so all of them go.
    const erased = new Set(row.voids);
    remove((item) => item.kind === "notice" || erased.has(seqOf(item)));
    announcement.value = "";
  }
}
