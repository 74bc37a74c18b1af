import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { api } from "../backend";
import { DownloadProgress } from "../conversation/Downloads";
import { bytes } from "../format";
import { download } from "../state/app";
import { refresh, useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { Setting, SettingRow } from "./Setting";

/** Offers the accurate recogniser, and once it is there the choice between the two. */
export function Recognizer(): VNode | null {
  const accurate = useQuery(api.Accurate).data;
  const progress = download.value?.progress;
  if (!accurate) return null;
  if (accurate.downloaded) {
    return (
      <Setting
        name="voice.recognizer"
        title="Recognition"
        help="Automatic is accurate on a quick PC. On others it is fast, and listens again when unsure."
        options={[
          ["automatic", "Automatic"],
          ["fast", "Fast"],
          ["accurate", "Accurate"],
        ]}
      />
    );
  }
  return (
    <SettingRow
      title="Accurate recognition"
      help={`Mishears fewer words, in dictation and in noise. It keeps ${bytes(accurate.kept)} on disk.`}
    >
      {progress?.name === accurate.model ? (
        <DownloadProgress progress={progress} />
      ) : (
        <Button icon={Download} disabled={download.value?.running} onClick={() => api.GetAccurate().then(refresh)}>
          Download {bytes(accurate.download)}
        </Button>
      )}
    </SettingRow>
  );
}
