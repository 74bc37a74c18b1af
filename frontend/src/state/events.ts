import throttle from "throttleit";
import type { Event } from "../api.gen";
import { api, runtime } from "../backend";
import { compact, download, level, place, voice, words } from "./app";
import { announcement, apply, loadEarlier, replyOf } from "./conversation";
import { refresh } from "./query";
import { addRing } from "./rings";
import { announce, attempt, tell } from "./toast";

/** Milliseconds between paintings of what changes all the time. Each takes the processor from the models. */
const levelEvery = 150;
const replyEvery = 400;

const showLevel = throttle((now: number) => (level.value = now), levelEvery);

const pieces: Event[] = [];
const showReply = throttle(() => pieces.splice(0).forEach(apply), replyEvery);

function showOnOtherPages({ kind, text, turn }: Event): void {
  const said = kind === "notice" ? text : turn && replyOf(turn);
  if (!said || place.value.page === "conversation" || compact.value) return;
  if (kind === "notice") announce(said);
  else tell(said);
  announcement.value = ""; // the toast is read out
}

/** From then on a typed yes answers the announcement's question, so a hidden window waits until it is seen. */
function reportShown(seq: number): void {
  if (document.hidden) document.addEventListener("visibilitychange", () => reportShown(seq), { once: true });
  else void api.Shown(seq);
}

/** Joins the page to the Go side's events, for as long as the page lives. */
export async function follow(): Promise<void> {
  runtime.EventsOn("download", (now) => {
    download.value = now.running ? now : undefined;
  });
  runtime.EventsOn("core", (event) => {
    switch (event.kind) {
      case "level":
        showLevel(event.level ?? 0);
        return;
      case "reply":
        pieces.push(event);
        showReply();
        return;
      case "words":
        words.value = event.text ?? "";
        return;
      case "state":
        voice.value = event.text ?? "off";
        return;
      case "heard":
        words.value = "";
        break;
      case "row":
      case "reading":
      case "health":
      case "refreshed":
      case "notice":
        refresh();
    }
    [...pieces.splice(0), event].forEach(apply);
    if (event.ring) addRing(event.ring, event.text ?? "");
    else showOnOtherPages(event);
    if (event.announced) reportShown(event.announced);
  });
  await attempt(loadEarlier());
  voice.value = (await api.Status()).voice;
  await api.Follow();
}
