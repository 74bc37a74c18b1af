import "./shell.css";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { api } from "../backend";
import { WaitingBar } from "../conversation/Waiting";
import { Countdowns } from "../runs/Countdowns";
import { act } from "../state/actions";
import { compact, place, status } from "../state/app";
import { announcement } from "../state/conversation";
import { useQuery } from "../state/query";
import { toast } from "../state/toast";
import { Rings } from "../today/Rings";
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
        <Toasts />
        <Rings />
        <Countdowns />
        <WaitingBar />
        <Dock />
        <div class="hidden" role="status">
          {announcement}
        </div>
      </main>
    </div>
  );
}

function Toasts(): VNode {
  const shown = toast.value;
  const undo = (): Promise<unknown> => {
    toast.value = undefined;
    return act("control.undo", { seq: shown?.seq });
  };
  return (
    <div class="toasts" aria-live="assertive">
      {shown && (
        <div class={shown.failed ? "toast failed" : "toast"}>
          <p>
            <Prose text={shown.text} />
          </p>
          {shown.seq && <Button onClick={undo}>Undo</Button>}
          <Button icon={X} label="Dismiss" onClick={() => (toast.value = undefined)} />
        </div>
      )}
    </div>
  );
}
