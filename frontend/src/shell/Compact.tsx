import { Maximize2, Mic, MicOff } from "lucide-preact";
import type { VNode } from "preact";
import { mute } from "../state/actions";
import { setCompact, status, words } from "../state/app";
import { items } from "../state/conversation";
import { RunningTimers } from "../today/Timers";
import { Button } from "../ui/Button";

/** The last exchange alone, for the small window that stays on top. */
export function Compact(): VNode {
  const last = items.value?.at(-1);
  const muted = status.value?.muted ?? false;
  return (
    <>
      <header class="compact-header">
        <h1 class="grow clip">{words.value || (last?.kind === "turn" ? last.heard : (last?.title ?? "MAX"))}</h1>
        <Button icon={muted ? MicOff : Mic} label={muted ? "Unmute" : "Mute"} onClick={() => mute(!muted)} />
        <Button icon={Maximize2} label="Full window" onClick={() => setCompact(false)} />
      </header>
      <RunningTimers />
      <div class="scroll" tabIndex={0} role="group" aria-label="Last reply">
        <p class="text">{!words.value && last?.reply}</p>
      </div>
    </>
  );
}
