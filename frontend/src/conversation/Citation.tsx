import { FileText } from "lucide-preact";
import type { VNode } from "preact";
import type { SkillSource } from "../api.gen";
import { fileName } from "../format";

export function Citation({ source }: { source: SkillSource }): VNode {
  return (
    <div class="citation" title={source.path}>
      <FileText aria-hidden />
      <strong>{fileName(source.path)}{source.page > 0 && `, page ${source.page}`}</strong>
      <q class="clip">{source.quote}</q>
    </div>
  );
}
