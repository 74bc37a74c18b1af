import "./conversation.css";
import { Bell, SearchX } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../backend";
import { clock, day } from "../format";
import { words } from "../state/app";
import { answering, hasEarlier, type Item, items, loadEarlier, seqOf, turnOf } from "../state/conversation";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { SearchBox } from "../ui/inputs";
import { Empty, Loaded, PageHeader } from "../ui/layout";
import { Problems } from "./Problems";
import { TurnView } from "./TurnView";
import { reviewing, Waiting } from "./Waiting";
import { Welcome } from "./Welcome";

export function ConversationPage(): VNode {
  const [search, setSearch] = useState("");
  useLayoutEffect(() => {
    if (answering.value || reviewing.value) setSearch("");
  }, [answering.value, reviewing.value]);
  return (
    <>
      <PageHeader
        title="Conversation"
        actions={<SearchBox label="Search history" value={search} onChange={setSearch} />}
      />
      {search.trim() ? <Results text={search.trim()} /> : <Thread />}
    </>
  );
}

/** Stays at the end as the conversation grows, unless the person has scrolled back. */
function Thread(): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const position = useRef({ following: true, top: 0 }).current;
  const all = items.value;
  const fresh = all?.length === 0;
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild || fresh) return undefined;
    const observer = new ResizeObserver(() => {
      if (position.following) element.scrollTop = element.scrollHeight;
    });
    observer.observe(element.firstElementChild);
    observer.observe(element);
    return () => observer.disconnect();
  }, [fresh]);
  useLayoutEffect(() => {
    position.following = true;
    if (scroller.current && !fresh) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [all?.findLast((item) => item.kind === "turn")?.key]);

  const showEarlier = (): Promise<void> => {
    position.following = false;
    return loadEarlier();
  };
  const scrolled = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    const atEnd = scrollHeight - scrollTop - clientHeight < 40;
    position.following = atEnd || (position.following && scrollTop >= position.top);
    position.top = scrollTop;
  };
  return (
    <div
      class="scroll"
      ref={scroller}
      tabIndex={0}
      role="group"
      aria-label="Conversation"
      onScroll={(e) => scrolled(e.currentTarget)}
    >
      <div class="column thread">
        {hasEarlier.value && (
          <div class="centre">
            <Button onClick={showEarlier}>Show earlier</Button>
          </div>
        )}
        {fresh ? <Welcome /> : <Items list={all ?? []} />}
        <Provisional />
        {all && !fresh && <Problems />}
        <Waiting />
      </div>
    </div>
  );
}

function Provisional(): VNode {
  return <>{words.value && <p class="heard provisional text">{words.value}</p>}</>;
}

const mostResults = 100;

function Results({ text }: { text: string }): VNode {
  const found = useQuery(() => api.History(text, 0, mostResults), [text]);
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label="Search results">
      <div class="column thread">
        <Loaded query={found}>
          {(list) =>
            list ? (
              <Items list={list.filter((e) => !e.retracted).map(turnOf)} />
            ) : (
              <Empty icon={SearchX}>Nothing in the conversation has every word of “{text}”.</Empty>
            )
          }
        </Loaded>
        {found.data?.length === mostResults && (
          <p class="centre quiet">These are the newest {mostResults}. Add words to narrow the search.</p>
        )}
      </div>
    </div>
  );
}

function Items({ list }: { list: Item[] }): VNode {
  const seqs = list.map(seqOf).filter(Boolean);
  const changes = useQuery(() => api.Changes(seqs), [seqs.join()]).data;
  return (
    <>
      {list.map((item, i) => (
        <Fragment key={item.key}>
          {day(item.at) !== day(list[i - 1]?.at ?? 0) && <h2 class="day">{day(item.at)}</h2>}
          {item.kind === "turn" ? (
            <TurnView turn={item} undone={changes?.[seqOf(item)]} />
          ) : (
            <article class="notice">
              <Bell aria-hidden />
              <div class="grow">
                <strong>{item.title}</strong>
                <p class="text">{item.reply}</p>
              </div>
              <time class="quiet">{clock(item.at)}</time>
            </article>
          )}
        </Fragment>
      ))}
    </>
  );
}
