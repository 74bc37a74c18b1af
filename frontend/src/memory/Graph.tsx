import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { FactsEntity } from "../api.gen";
import { api } from "../backend";
import { capital } from "../format";
import { useQuery } from "../state/query";

/** More than this and the names would overlap at the window's smallest size. */
const mostNeighbours = 10;

interface Props {
  centre: FactsEntity;
  onChoose: (entity: FactsEntity) => void;
  /** The entity has no fact left, so its name must leave the screen. */
  onEmpty: () => void;
}

function nameOf({ name }: FactsEntity): string {
  return /^(i|me)$/i.test(name) ? "You" : capital(name);
}

/** An entity in the middle, and its neighbours on either side. Each is a button that becomes the middle. */
export function Graph({ centre, onChoose, onEmpty }: Props): VNode {
  const { data } = useQuery(
    async () => ({ middle: centre, facts: (await api.Neighbours(centre.key)) ?? [] }),
    [centre.key],
  );
  useEffect(() => {
    if (data?.facts.length === 0) onEmpty();
  }, [data]);
  if (!data) return <></>;
  const { middle, facts } = data;
  const drawn = facts.slice(0, mostNeighbours);
  const rows = Math.max(2, Math.ceil(drawn.length / 2));
  const nodes = drawn.map((fact, i) => {
    const right = i % 2 === 0;
    const onSide = Math.floor((drawn.length + Number(right)) / 2);
    const entity = fact.subject.key === middle.key ? fact.object : fact.subject;
    return { fact, entity, right, x: right ? 70 : 30, y: 50 + ((Math.floor(i / 2) - (onSide - 1) / 2) * 100) / rows };
  });
  return (
    <figure class="card graph" aria-label={`Facts around ${nameOf(middle)}`}>
      <div class="canvas" style={{ height: `${rows * 3.7}rem` }}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          {nodes.map(({ fact, x, y }) => (
            <path key={fact.id} d={`M50 50C${(50 + x) / 2 + (x - 50) / 8} 50 ${(50 + x) / 2} ${y} ${x} ${y}`} />
          ))}
        </svg>
        <strong class="node middle">{nameOf(middle)}</strong>
        {nodes.map(({ fact, entity, right, y }) => (
          <button
            key={fact.id}
            type="button"
            class={right ? "node right" : "node left"}
            style={{ top: `${y}%` }}
            title={capital(fact.wording)}
            onClick={() => onChoose(entity)}
          >
            <span class="clip quiet">
              {fact.relation.name}
              {entity === fact.subject && " (of)"}
            </span>
            <span class="clip">{nameOf(entity)}</span>
          </button>
        ))}
      </div>
      {facts.length > drawn.length && (
        <figcaption class="quiet small centre">
          The newest {drawn.length} of {facts.length} facts
        </figcaption>
      )}
    </figure>
  );
}
