import type { VNode } from "preact";
import type { RunsRun, RunsTaken } from "../api.gen";
import { capital } from "../format";

const [width, rowHeight, boxWidth, boxHeight] = [520, 56, 190, 32];

function middleOf(row: number): number {
  return row * rowHeight + boxHeight / 2 + 2;
}

/** Straight down to the next row; in an arc on the right to a later one, and on the left back to an earlier one. */
function pathOf(from: number, to: number): string {
  if (to === from + 1) return `M${width / 2} ${middleOf(from) + boxHeight / 2}V${middleOf(to) - boxHeight / 2}`;
  const side = to > from ? 1 : -1;
  const x = (width + side * boxWidth) / 2;
  const reach = x + side * Math.min(200, 36 + 30 * Math.abs(to - from));
  const [start, end] = [middleOf(from) + 7 * side, middleOf(to) - 7 * side];
  return `M${x} ${start}C${reach} ${start} ${reach} ${end} ${x} ${end}`;
}

interface Edge {
  name: string;
  to: string;
  onError: boolean;
  taken: boolean;
}

function edgesOf(run: RunsRun, path: RunsTaken[]): Edge[] {
  return (run.chart ?? []).flatMap(({ name, next, on_error }) => {
    const taken = path.filter((step) => step.name === name).map((step) => step.next);
    const targets = new Set([...(next ?? []), on_error, ...taken]);
    return [...targets].flatMap((to) =>
      to ? [{ name, to, onError: !next?.includes(to), taken: taken.includes(to) }] : [],
    );
  });
}

/** The workflow's steps and edges, with the path that this run took. */
export function Flowchart({ run }: { run: RunsRun }): VNode {
  const nodes = [...(run.chart ?? []), { name: "end", next: [] }];
  const path = (run.steps ?? []).filter((step) => step.on_path);
  const rowOf = (name: string): number => nodes.findIndex((node) => node.name === name);
  const edges = edgesOf(run, path);
  const walked = [...path.map(({ name }) => name), run.step || path.at(-1)?.next].filter(Boolean).join(", ");
  return (
    <figure class="card padded flowchart">
      <svg
        viewBox={`0 0 ${width} ${middleOf(nodes.length - 1) + boxHeight / 2 + 2}`}
        role="img"
        aria-label={`Flowchart. The path taken: ${walked}`}
      >
        {["open", "taken"].map((kind) => (
          <marker
            key={kind}
            id={`arrow-${kind}`}
            class={kind}
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L8 4L0 8z" />
          </marker>
        ))}
        {edges
          .toSorted((a, b) => Number(a.taken) - Number(b.taken))
          .map(({ name, to, onError, taken }) => (
            <path
              key={`${name}>${to}`}
              class={`edge ${taken ? "taken" : ""} ${onError ? "on-error" : ""}`}
              d={pathOf(rowOf(name), rowOf(to))}
              marker-end={`url(#arrow-${taken ? "taken" : "open"})`}
            />
          ))}
        {nodes.map(({ name }, row) => {
          const visits = path.filter((step) => step.name === name).length;
          const branches = run.chart?.[row]?.branches?.length;
          const reached = visits > 0 || path.at(-1)?.next === name;
          return (
            <g key={name} class={`${reached ? "taken" : ""} ${name === run.step ? "current" : ""}`}>
              <rect
                x={(width - boxWidth) / 2}
                y={middleOf(row) - boxHeight / 2}
                width={boxWidth}
                height={boxHeight}
                rx={name === "end" ? boxHeight / 2 : 8}
              />
              <text x={width / 2} y={middleOf(row) + 5}>
                {capital(name)}
                {branches && ` (${branches} at once)`}
                {visits > 1 && ` ×${visits}`}
              </text>
            </g>
          );
        })}
      </svg>
      <figcaption class="quiet small centre">
        Colour marks the path taken. A dashed line is the way after an error.
      </figcaption>
    </figure>
  );
}
