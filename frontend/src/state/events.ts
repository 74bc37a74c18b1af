import { api, runtime } from "../backend";
import { compact, download, level, place, voice, words } from "./app";
import { announcement, apply, loadEarlier } from "./conversation";
import { refresh } from "./query";
import { announce, attempt, tell } from "./toast";

/** Joins the page to the Go side's events, for as long as the page lives. */
export async function follow(): Promise<void> {
  runtime.EventsOn("download", (now) => {
    download.value = now.running ? now : undefined;
  });
  runtime.EventsOn("core", (event) => {
    switch (event.kind) {
      case "level":
        level.value = event.level ?? 0;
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
    apply(event);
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
