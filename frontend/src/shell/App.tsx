import "./shell.css";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { api } from "../backend";
import { WaitingBar } from "../conversation/Waiting";
import { Countdowns } from "../runs/Countdowns";
import { compact, place, status } from "../state/app";
import { announcement } from "../state/conversation";
import { useQuery } from "../state/query";
import { toast } from "../state/toast";
import { Button } from "../ui/Button";
import { Prose } from "../ui/layout";
import { Compact } from "./Compact";
import { Dock } from "./Dock";
import { useShortcuts } from "./keys";
import { pages } from "./pages";
import { Sidebar } from "./Sidebar";

export function App(): VNode {
  const { data } = useQuery(api.Status);
  useEffect(() => {
    if (!data) return;
    status.value = data;
    document.documentElement.dataset.theme = data.theme;
  }, [data]);
  useShortcuts();
  const View = compact.value ? Compact : pages[place.value.page].view;
  return (
    <div class={compact.value ? "app compact" : "app"}>
      {!compact.value && <Sidebar />}
      <main>
        <View />
        <Countdowns />
        <WaitingBar />
        <Toasts />
        <Dock />
        <div class="hidden" role="status">{announcement}</div>
      </main>
    </div>
  );
}

function Toasts(): VNode {
  const shown = toast.value;
  return (
    <div class="toasts" aria-live="assertive">
      {shown && (
        <div class={shown.failed ? "toast failed" : "toast"}>
          <p><Prose text={shown.text} /></p>
          {shown.seq && <Button onClick={() => ((toast.value = undefined), api.Undo(shown.seq ?? 0))}>Undo</Button>}
          <Button icon={X} label="Dismiss" onClick={() => (toast.value = undefined)} />
        </div>
      )}
    </div>
  );
}
