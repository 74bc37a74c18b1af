import type { VNode } from "preact";
import type { TurnRecord } from "../api.gen";
import { capital, milliseconds } from "../format";
import { Meter } from "../ui/inputs";

// In the order of a turn. A stage that is not named here follows under its own name.
const names: Record<string, string> = {
  recognize: "Recognising the words",
  turn_end: "Judging the pause",
  wait: "Waiting for more words",
  route: "Choosing what to do",
  first_token: "Model's first word",
  model: "Model's whole reply",
  commit: "Saving",
  synthesize: "Making the first sound",
  total: "Until the answer",
};

const tiers = ["", "a direct call", "a fixed workflow", "an agent"];

/**
 * A turn that the window did not see has only the stages that were known when its row was written,
 * and a run's report has none.
 */
export function timeOf({ ms, model }: TurnRecord): number | undefined {
  return ms?.total ?? (model ? undefined : ms?.route); // choosing a model is not its answer's time
}

export function Stages({ record }: { record: TurnRecord }): VNode {
  const ms = record.ms ?? {};
  const inOrder = new Set([...Object.keys(names), ...Object.keys(ms)]);
  const totalLast = (a: string, b: string): number => Number(a === "total") - Number(b === "total");
  const stages = [...inOrder].filter((stage) => stage in ms).sort(totalLast);
  const longest = Math.max(...Object.values(ms));
  return (
    <div class="stages card">
      <p class="quiet">
        Tier {record.tier}, {tiers[record.tier]}: <code>{record.skill}</code>
        {record.model && (
          <>
            {" "}
            with <code>{record.model}</code>
          </>
        )}
        . {"total" in ms ? "Stages overlap." : "Hearing and speaking were not measured."}
      </p>
      {stages.map((stage) => {
        const name = names[stage] ?? capital(stage.replaceAll("_", " "));
        return (
          <div key={stage} class="stage">
            <span>{name}</span>
            <Meter label={name} value={ms[stage] ?? 0} max={longest} />
            <span class="number">{milliseconds(ms[stage] ?? 0)}</span>
          </div>
        );
      })}
    </div>
  );
}
