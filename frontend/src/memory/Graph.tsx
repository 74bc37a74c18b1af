import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { FactsEntity } from "../api.gen";
import { api } from "../backend";
import { capital } from "../format";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";

const pageSize = 10;

interface Props {
  centre: FactsEntity;
  onChoose: (entity: FactsEntity) => void;
  /** The entity has no fact left, so its name must leave the screen. */
  onEmpty: () => void;
}

/** A node in the middle, and its neighbours on either side. Each is a button that becomes the middle. */
export function Graph({ centre, onChoose, onEmpty }: Props): VNode {
  const [shown, setShown] = useState(pageSize);
  const { data } = useQuery(
    async () => ({ middle: centre, edges: (await api.Neighbours(centre.key)) ?? [] }),
    [centre.key],
  );
  useEffect(() => setShown(pageSize), [centre.key]);
  useEffect(() => {
    if (data?.edges.length === 0) onEmpty();
  }, [data]);
  if (!data) return <></>;
  const { middle, edges } = data;
  const drawn = edges.slice(0, shown);
  const rows = Math.max(2, Math.ceil(drawn.length / 2));
  const nodes = drawn.map((edge, i) => {
    const right = i % 2 === 0;
    const onSide = Math.floor((drawn.length + Number(right)) / 2);
    const outward = edge.from.key === middle.key;
    return { edge, outward, right, x: right ? 70 : 30, y: 50 + ((Math.floor(i / 2) - (onSide - 1) / 2) * 100) / rows };
  });
  return (
    <figure class="card graph" aria-label={`Facts around ${capital(middle.name)}`}>
      <div class="canvas" style={{ height: `${rows * 3.7}rem` }}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          {nodes.map(({ x, y }, i) => (
            <path key={i} d={`M50 50C${(50 + x) / 2 + (x - 50) / 8} 50 ${(50 + x) / 2} ${y} ${x} ${y}`} />
          ))}
        </svg>
        <strong class="node middle">{capital(middle.name)}</strong>
        {nodes.map(({ edge, outward, right, y }) => {
          const entity = outward ? edge.to : edge.from;
          const name = <span class="clip">{capital(entity.name)}</span>;
          // An edge reads from its start, so one that leads to the middle has its label last.
          return (
            <button
              key={[edge.from.key, edge.label, edge.to.key].join("\n")}
              type="button"
              class={right ? "node right" : "node left"}
              style={{ top: `${y}%` }}
              title={capital(edge.wording)}
              onClick={() => onChoose(entity)}
            >
              {!outward && name}
              <span class="clip quiet">{outward ? edge.label : `${edge.label}: ${middle.name}`}</span>
              {outward && name}
            </button>
          );
        })}
      </div>
      {edges.length > drawn.length && (
        <figcaption class="quiet small centre">
          The newest {drawn.length} of {edges.length}{" "}
          <Button look="plain" onClick={() => setShown(shown + pageSize)}>
            Draw more
          </Button>
        </figcaption>
      )}
    </figure>
  );
}
