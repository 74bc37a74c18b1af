import { Brain, FileText } from "lucide-preact";
import type { VNode } from "preact";
import type { TurnSource } from "../api.gen";
import { api } from "../backend";
import { fileName } from "../format";
import { FactHistory } from "../memory/Facts";
import { useQuery } from "../state/query";
import { Dialog, useDialog } from "../ui/Dialog";
import { Loaded } from "../ui/layout";

function titleOf({ path, page }: TurnSource): string {
  return fileName(path) + (page > 0 ? `, page ${page}` : "");
}

export function Citation({ source }: { source: TurnSource }): VNode {
  const [dialog, open] = useDialog();
  const fact = /^memory:(.+)/.exec(source.path)?.[1];
  const opened = (close: () => void): VNode =>
    fact ? <FactHistory id={fact} onClose={close} /> : <Passage source={source} onClose={close} />;
  return (
    <>
      <button type="button" class="citation" onClick={() => open(opened)}>
        {fact ? <Brain aria-hidden /> : <FileText aria-hidden />}
        <strong class="clip">{fact ? "You said" : titleOf(source)}</strong>
        <q class="clip">{source.quote}</q>
      </button>
      {dialog}
    </>
  );
}

function Passage({ source, onClose }: { source: TurnSource; onClose: () => void }): VNode {
  return (
    <Dialog title={titleOf(source)} onClose={onClose}>
      <Loaded query={useQuery(() => api.Passage(source))}>
        {({ text, heading }) => {
          const at = text.indexOf(source.quote);
          return (
            <>
              <p class="quiet small">
                {at < 0
                  ? "No document holds these words now. MAX quoted:"
                  : [source.path, heading].filter(Boolean).join(" · ")}
              </p>
              <p class="passage text" tabIndex={0}>
                {at >= 0 && text.slice(0, at)}
                <mark>{source.quote}</mark>
                {at >= 0 && text.slice(at + source.quote.length)}
              </p>
            </>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
