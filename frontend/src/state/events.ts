import { api, runtime } from "../backend";
import { download, level, place, voice, words } from "./app";
import { apply, loadEarlier } from "./conversation";
import { refresh } from "./query";
import { attempt, tell } from "./toast";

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
      case "notice":
      case "turn":
        if (place.value.page !== "conversation" && event.turn?.status !== "ignored") tell(event.turn?.reply ?? event.text ?? "");
        break;
      case "row":
      case "reading":
      case "health":
        refresh();
    }
    apply(event);
  });
  await attempt(loadEarlier());
  voice.value = (await api.Status()).voice;
  await api.Follow();
}
