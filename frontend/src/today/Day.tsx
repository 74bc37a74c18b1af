import { CalendarDays, Inbox, Newspaper } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { count, moment } from "../format";
import { act, type Done } from "../state/actions";
import { go } from "../state/app";
import { useQuery } from "../state/query";
import { Empty, Loaded, Section } from "../ui/layout";
import { Forecast } from "./Forecast";
import { Stale } from "./Stale";
import { Timeline } from "./Timeline";

const headlinesShown = 5;

/** The time, renewed each minute: the day moves on, and copies age, with no commit to say so. */
function useMinute(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 60_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

/** What the briefing says, from MAX's copies. Each part loads and fails by itself. */
export function Day(): VNode {
  const now = useMinute();
  const listed = useQuery(() => act("connection.list", {}));
  const agenda = useQuery(() => act("calendar.agenda", {}), [now]);
  const weather = useQuery(() => act("weather.forecast", {}), [now]);
  const mail = useQuery(() => act("mail.unread", {}), [now]);
  const news = useQuery(() => act("news.headlines", { count: headlinesShown }), [now]);
  const kinds = listed.data?.result.connections?.map(({ kind }) => kind);
  const hasCalendar = kinds?.includes("calendar");
  const planned = Boolean(agenda.data?.result.events?.length);
  return (
    <>
      {kinds?.length === 0 && (
        <p class="quiet">
          To see your calendar, the weather, mail and news here,{" "}
          <button type="button" class="link" onClick={() => go("settings", "Connections")}>
            connect them in Settings
          </button>
          .
        </p>
      )}
      {(planned || hasCalendar || kinds?.includes("weather") || agenda.error) && (
        <Section title="Your day">
          <Loaded query={weather}>{({ result }) => result.connected && <Forecast forecast={result} />}</Loaded>
          <Loaded query={agenda}>
            {({ result }) => (
              <>
                {planned ? (
                  <Timeline agenda={result} now={now} />
                ) : (
                  <Empty icon={CalendarDays}>Nothing is planned today.</Empty>
                )}
                {hasCalendar && <Stale text={result.notes?.join(" ")} />}
              </>
            )}
          </Loaded>
        </Section>
      )}
      {(kinds?.includes("mail") || kinds?.includes("feed")) && (
        <div class="pair">
          <Loaded query={mail}>{({ result }) => result.connected && <Writers unread={result} />}</Loaded>
          <Loaded query={news}>{({ result }) => result.connected && <Headlines headlines={result} />}</Loaded>
        </div>
      )}
    </>
  );
}

function Writers({ unread }: { unread: Done<"mail.unread">["result"] }): VNode {
  const others = unread.senders - (unread.writers?.length ?? 0);
  return (
    <Section title="Who has written">
      {unread.count === 0 && <Empty icon={Inbox}>No unread mail.</Empty>}
      {unread.writers?.map(({ name, address, contact, count: messages, latest }) => (
        <div key={address} class="row">
          <div class="grow">
            <p class="clip" title={address}>
              <strong>{name ?? address}</strong>
              {/* A stranger chooses their own name. */}
              {name && !contact && <span class="quiet small"> {address}</span>}
            </p>
            <p class="clip">{latest.subject || "No subject"}</p>
            <p class="quiet small">
              {moment(latest.received)} · {messages} unread
            </p>
          </div>
        </div>
      ))}
      {others > 0 && <p class="row quiet small">And {count(others, "other")}.</p>}
      <Stale text={unread.stale} />
    </Section>
  );
}

function Headlines({ headlines: { stories, stale } }: { headlines: Done<"news.headlines">["result"] }): VNode {
  return (
    <Section title="Headlines">
      {!stories?.length && <Empty icon={Newspaper}>Your feeds have no stories.</Empty>}
      {stories?.map(({ id, title, source, published }) => (
        <div key={id} class="row">
          <div class="grow">
            <p>{title}</p>
            <p class="quiet small">{published ? `${source} · ${moment(published)}` : source}</p>
          </div>
        </div>
      ))}
      <Stale text={stale} />
    </Section>
  );
}
