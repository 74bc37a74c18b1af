import { Download, Pause } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ModelfilesProgress, Need } from "../api.gen";
import { api } from "../backend";
import { bytes, capital } from "../format";
import { messageOf } from "../problems";
import { download, status } from "../state/app";
import { refresh, useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { Meter } from "../ui/inputs";
import { Prose } from "../ui/layout";

/** Undefined until it is known. Finding out may ask Ollama, so it is not done after every commit. */
export function useMissing(): Need[] | undefined {
  const inputs = [download.value?.running, JSON.stringify(status.value?.faults)];
  return useQuery(async () => (await api.Missing()) ?? [], inputs, false).data;
}

function sizeOf(needs: Need[]): string {
  if (needs.some(({ size }) => size === 0)) return "";
  return (needs.some(({ rough }) => rough) ? "roughly " : "") + bytes(needs.reduce((sum, { size }) => sum + size, 0));
}

function verbFor(missing: Need[], begun: boolean): string {
  if (missing.length === 0) return "Check and repair";
  return begun ? "Resume the download" : `Download ${sizeOf(missing)}`;
}

export function DownloadProgress({ progress }: { progress: ModelfilesProgress }): VNode {
  return (
    <div class="buttons download-progress">
      <div class="grow">
        <p class="spread">
          <span role="status">{progress.phase ? `${capital(progress.phase)}: ${progress.name}` : "Starting"}</span>
          {progress.total > 0 && (
            <span class="quiet number">
              {bytes(progress.done)} of {bytes(progress.total)}
            </span>
          )}
        </p>
        <Meter label="Download" value={progress.done} max={progress.total} />
      </div>
      <Button icon={Pause} onClick={api.PauseDownload}>
        Pause
      </Button>
    </div>
  );
}

/** With nothing missing, it offers to check the files, which also replaces damaged ones. */
export function Downloads({ missing }: { missing: Need[] }): VNode {
  const [error, setError] = useState("");
  const [begun, setBegun] = useState(false);
  const start = (fromFolder: boolean): void => {
    setError("");
    setBegun(begun || !fromFolder);
    api.Download(fromFolder).then(refresh, (failure: unknown) => setError(messageOf(failure)));
  };
  const names = missing.map((need) => `${need.name} (${sizeOf([need]) || "size unknown"})`).join(", ");
  const more = missing.find((need) => need.then_up_to > 0)?.then_up_to;
  const progress = download.value?.progress;
  return (
    <div class="downloads">
      <p class="quiet">{capital(names) || "Nothing is missing"}.</p>
      {more && <p class="quiet">If this PC proves quick, a larger language model follows, of up to {bytes(more)}.</p>}
      {progress ? (
        <DownloadProgress progress={progress} />
      ) : (
        <div class="buttons">
          <Button look={names ? "primary" : undefined} icon={Download} onClick={() => start(false)}>
            {verbFor(missing, begun)}
          </Button>
          <Button look="plain" onClick={() => start(true)}>
            Copy from a folder
          </Button>
        </div>
      )}
      {error && (
        <p class="error" role="alert">
          <Prose text={error} />
        </p>
      )}
    </div>
  );
}
