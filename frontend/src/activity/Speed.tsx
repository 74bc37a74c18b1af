import { Gauge } from "lucide-preact";
import type { VNode } from "preact";
import type { Timing } from "../api.gen";
import { api } from "../backend";
import { milliseconds, moment } from "../format";
import { useQuery } from "../state/query";
import { Bars, Figures } from "../ui/Bars";
import { Empty, Loaded, Section } from "../ui/layout";

const turns = 300;
const mostBars = 100;
const tiers = ["Tier 1: direct calls", "Tier 2: workflows", "Tier 3: agent runs"];

export function Speed(): VNode {
  return (
    <Loaded query={useQuery(() => api.Timings(turns))}>
      {(all) =>
        all ? (
          <>
            <p class="quiet">
              The last {turns} turns, until the answer began. A spoken turn counts from your last sound to MAX’s first.
            </p>
            {[true, false].map((spoken) =>
              tiers.map((title, i) => (
                <Tier
                  key={`${title}${String(spoken)}`}
                  title={`${title}, ${spoken ? "spoken" : "typed"}`}
                  timings={all.filter((t) => t.tier === i + 1 && t.spoken === spoken)}
                />
              )),
            )}
          </>
        ) : (
          <Empty icon={Gauge}>Ask MAX something, and the time it took appears here.</Empty>
        )
      }
    </Loaded>
  );
}

function Tier({ title, timings }: { title: string; timings: Timing[] }): VNode {
  const shown = timings.slice(-mostBars);
  const [first, last] = [shown[0], shown.at(-1)];
  if (!first || !last) return <></>;
  const sorted = timings.map(({ ms }) => ms).sort((a, b) => a - b);
  const rank = (share: number): string => milliseconds(sorted[Math.ceil(share * sorted.length) - 1] ?? 0);
  return (
    <Section title={title}>
      <div class="padded">
        <Figures
          figures={[
            ["Turns", String(sorted.length)],
            ["Median", rank(0.5)],
            ["95 in 100 within", rank(0.95)],
            ["Slowest", rank(1)],
          ]}
        />
      </div>
      <Bars
        label={`The times of the last ${shown.length} turns; the newest took ${milliseconds(last.ms)}`}
        bars={shown.map(({ at, ms }) => ({ name: moment(at), value: ms, strong: true }))}
        format={milliseconds}
        ends={[moment(first.at), moment(last.at)]}
      />
    </Section>
  );
}
