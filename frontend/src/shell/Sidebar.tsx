import { Mic, MicOff, PictureInPicture2 } from "lucide-preact";
import type { VNode } from "preact";
import { mute } from "../state/actions";
import { go, place, setCompact, status } from "../state/app";
import { launch } from "../state/toast";
import { RunningTimers } from "../today/Timers";
import { pageNames, pages } from "./pages";

export function Sidebar(): VNode {
  const muted = status.value?.muted ?? false;
  return (
    <aside class="sidebar" aria-label="MAX">
      <div class="brand">
        <img src="max.svg" alt="" />
        <span>MAX</span>
      </div>
      <nav aria-label="Pages">
        {pageNames.map((name, i) => {
          const { title, icon: Icon } = pages[name];
          return (
            <button
              key={name}
              type="button"
              title={`${title} (Ctrl+${i + 1})`}
              aria-current={place.value.page === name && "page"}
              onClick={() => go(name)}
            >
              <Icon aria-hidden />
              <span>{title}</span>
            </button>
          );
        })}
      </nav>
      <RunningTimers />
      <div class="grow" />
      <button type="button" class={muted ? "muted" : ""} title="Ctrl+M" onClick={() => launch(mute(!muted))}>
        {muted ? <MicOff aria-hidden /> : <Mic aria-hidden />}
        <span>{muted ? "Unmute" : "Mute"}</span>
      </button>
      <button type="button" title="A small window that stays on top" onClick={() => setCompact(true)}>
        <PictureInPicture2 aria-hidden />
        <span>Compact</span>
      </button>
    </aside>
  );
}
