import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api } from "../backend";
import { mute } from "../state/actions";
import { go, status } from "../state/app";
import { announcement } from "../state/conversation";
import { launch, attempt } from "../state/toast";
import { pageNames, pages } from "./pages";

export const holding = signal(false);
let lastHold: Promise<unknown> = Promise.resolve();

/** Push to talk. Bindings run concurrently, so each call waits for the last: up must not overtake down. */
export function hold(down: boolean): void {
  if (holding.value === down) return;
  holding.value = down;
  lastHold = lastHold.then(() => attempt(api.Hold(down)));
}

function keyDown(event: KeyboardEvent): void {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") launch(api.Hush());
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const page = pageNames[Number(event.key) - 1];
  if (page) {
    go(page);
    announcement.value = pages[page].title;
  } else if (event.key === " ") hold(true);
  else if (event.key === "m") launch(mute(!status.value?.muted));
  else if (event.key === "l") document.getElementById("ask")?.focus();
  else if (event.key === "q") launch(api.Quit());
  else return;
  event.preventDefault();
}

export function useShortcuts(): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("keydown", keyDown, options);
    addEventListener(
      "keyup",
      (event) => {
        if (event.key === " " || event.key === "Enter") hold(false);
      },
      options,
    );
    addEventListener("blur", () => hold(false), options); // the release would go to another window
    return () => listening.abort();
  }, []);
}
