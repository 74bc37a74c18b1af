import throttle from "throttleit";
import type { CoreEvent } from "../api.gen";
import { api, runtime } from "../backend";
import { compact, download, level, place, voice, words } from "./app";
import { announcement, apply, loadEarlier } from "./conversation";
import { refresh } from "./query";
import { announce, attempt, tell } from "./toast";

/** Milliseconds between paintings of what changes all the time. Each takes the processor from the models. */
const levelEvery = 150;
const replyEvery = 400;

const showLevel = throttle((now: number) => (level.value = now), levelEvery);

const pieces: CoreEvent[] = [];
const showReply = throttle(() => pieces.splice(0).forEach(apply), replyEvery);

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
      case "notice":
        refresh();
    }
    [...pieces.splice(0), event].forEach(apply);
    const said = event.kind === "notice" ? event.text : event.turn?.reply;
    if (said && place.value.page !== "conversation" && !compact.value) {
      (event.kind === "notice" ? announce : tell)(said);
      announcement.value = ""; // the toast is read out
    }
  });
  await attempt(loadEarlier());
  voice.value = (await api.Status()).voice;
  await api.Follow();
}
