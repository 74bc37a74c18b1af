import { Brain, History, Pencil, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Fact, FactsEntity } from "../api.gen";
import { api } from "../backend";
import { capital, moment, sentence } from "../format";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { Dialog, useDialog } from "../ui/Dialog";
import { FinalDialog } from "../ui/FinalDialog";
import { SearchBox } from "../ui/inputs";
import { Badge, Empty, Loaded, More, Section } from "../ui/layout";
import { CorrectDialog } from "./CorrectDialog";
import { Graph } from "./Graph";

const pageSize = 50;

export function Facts(): VNode {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(pageSize);
  const [chosen, setChosen] = useState<FactsEntity | undefined>(undefined);
  const top = useRef<HTMLDivElement>(null);
  const facts = useQuery(() => api.Facts(search.trim(), shown + 1), [search, shown]);
  const centre = chosen ?? facts.data?.[0]?.node;
  const find = (text: string): void => {
    setSearch(text);
    setChosen(undefined);
  };
  const show = (entity: FactsEntity): void => {
    setChosen(entity);
    top.current?.scrollIntoView({ block: "center" });
  };
  return (
    <>
      <div class="buttons" ref={top}>
        <SearchBox label="Search facts" value={search} onChange={find} />
      </div>
      <Loaded query={facts}>
        {(list) =>
          list && centre ? (
            <>
              <Graph centre={centre} onChoose={setChosen} onEmpty={() => setChosen(undefined)} />
              <Section title="Facts">
                {list.slice(0, shown).map((fact) => (
                  <FactRow key={fact.id} fact={fact} onShow={show} />
                ))}
                {list.length > shown && <More onClick={() => setShown(shown + pageSize)} />}
              </Section>
            </>
          ) : (
            <Empty icon={Brain}>
              {search.trim()
                ? "No fact matches."
                : "Tell MAX something, such as “remember that my bike is in shed four”."}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

const origins: Record<string, string> = {
  told: "You said",
  correction: "You corrected it",
  confirmed: "You confirmed it",
};

function Origin({ fact }: { fact: Fact }): VNode {
  return (
    <p class="quiet small">
      {moment(fact.from)} · {origins[fact.source.kind] ?? capital(fact.source.kind)}: <q>{fact.source.quote}</q>
    </p>
  );
}

function FactRow({ fact, onShow }: { fact: Fact; onShow: (entity: FactsEntity) => void }): VNode {
  const [dialog, open] = useDialog();
  const correct = (close: () => void): VNode => <CorrectDialog fact={fact} onClose={close} />;
  const forget = (close: () => void): VNode => (
    <FinalDialog
      title="Forget this for good?"
      verb="Forget"
      action="memory.forget"
      args={{ ids: [fact.id] }}
      onClose={close}
    />
  );
  return (
    <div class="row">
      <div class="grow">
        {fact.question && <p class="quiet small">{capital(fact.question)}</p>}
        <button type="button" class="fact" title="Show it in the picture" onClick={() => onShow(fact.node)}>
          {sentence(fact.wording)}
        </button>
        <Origin fact={fact} />
      </div>
      <div class="row-actions">
        <Button
          icon={History}
          label={`History: ${fact.wording}`}
          onClick={() => open((close) => <FactHistory id={fact.id} onClose={close} />)}
        />
        <Button icon={Pencil} label={`Correct: ${fact.wording}`} onClick={() => open(correct)} />
        <Button icon={Trash2} label={`Forget: ${fact.wording}`} onClick={() => open(forget)} />
      </div>
      {dialog}
    </div>
  );
}

export function FactHistory({ id, onClose }: { id: string; onClose: () => void }): VNode {
  return (
    <Dialog title="Source and history" onClose={onClose}>
      <Loaded query={useQuery(() => api.FactHistory(id), [id])}>
        {(versions) => (
          <ol class="card rows">
            {versions?.map((fact) => (
              <li key={fact.id} class="row">
                <div class="grow">
                  <p>{sentence(fact.wording)}</p>
                  <Origin fact={fact} />
                  <p class="quiet small">
                    {fact.until ? `Ended: ${moment(fact.until)}` : `${Math.round(fact.certainty * 100)}% certain`}
                  </p>
                </div>
                <Badge tone={fact.ended ? "" : "good"}>{capital(fact.ended ?? "holds")}</Badge>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </Dialog>
  );
}
