import type { VNode } from "preact";

export interface Bar {
  name: string;
  value: number;
  /** Drawn in the accent colour; the others are grey. */
  strong: boolean;
}

interface Props {
  label: string;
  bars: Bar[];
  format: (value: number) => string;
  /** The captions under the first and the last bar. */
  ends: [string, string];
}

/** A column chart from zero. Its label must say in words what the picture shows. */
export function Bars({ label, bars, format, ends }: Props): VNode {
  const top = Math.max(...bars.map((bar) => bar.value), 1);
  return (
    <figure class="chart padded" role="img" aria-label={label}>
      <span class="number">{format(top)}</span>
      <div class="bars">
        {bars.map((bar, i) => (
          <div key={i} title={`${bar.name}: ${format(bar.value)}`}>
            <i class={bar.strong ? "strong" : ""} style={{ height: `${(100 * bar.value) / top}%` }} />
          </div>
        ))}
      </div>
      <div class="spread">
        <span>{ends[0]}</span>
        <span>{ends[1]}</span>
      </div>
    </figure>
  );
}

export function Figures({ figures }: { figures: [string, string][] }): VNode {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="number">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
