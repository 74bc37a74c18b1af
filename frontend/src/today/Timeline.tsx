import { AlarmClock, Bell, CalendarDays, type LucideIcon } from "lucide-preact";
import type { VNode } from "preact";
import { clock, moment } from "../format";
import type { Done } from "../state/actions";
import { Badge } from "../ui/layout";

type Agenda = Done<"calendar.agenda">["result"];
type Entry = NonNullable<Agenda["events"]>[number];

const icons: Partial<Record<string, LucideIcon>> = { alarm: AlarmClock, reminder: Bell };

/** What lasts all day comes first. A line marks the present among the rest. */
export function Timeline({ agenda, now }: { agenda: Agenda; now: number }): VNode {
  const [from, until] = [Date.parse(agenda.at), Date.parse(agenda.until)];
  const lastsAllDay = (e: Entry): boolean => e.all_day || (Date.parse(e.start) <= from && Date.parse(e.end) >= until);
  const entries = agenda.events ?? [];
  const timed = entries.filter((entry) => !lastsAllDay(entry));

  const item = (entry: Entry): VNode => {
    const { kind, id, title, place, calendar, waiting } = entry;
    const [start, end] = [Date.parse(entry.start), Date.parse(entry.end)];
    const allDay = lastsAllDay(entry);
    const Icon = icons[kind] ?? CalendarDays;
    const ending = !allDay && end > start && `Until ${end > until ? moment(end) : clock(end)}`;
    const beginning = start < from ? "Earlier" : clock(start);
    return (
      <li key={`${id} ${start}`} class={end < now ? "quiet" : ""}>
        <time class="number small">{allDay ? "All day" : beginning}</time>
        <Icon role="img" aria-label={kind} />
        <div>
          <strong>{title}</strong> {waiting && <Badge tone="warn">Waits to be sent</Badge>}
          <p class="quiet small">{[ending, place, calendar].filter(Boolean).join(" · ")}</p>
        </div>
      </li>
    );
  };

  return (
    <ol class="timeline" aria-label="Timeline">
      {entries.filter(lastsAllDay).map(item)}
      {timed.filter(({ start }) => Date.parse(start) <= now).map(item)}
      <li class="present small" aria-current="time">
        <time>Now</time>
      </li>
      {timed.filter(({ start }) => Date.parse(start) > now).map(item)}
      {agenda.more && <li class="quiet small">And {agenda.more} more.</li>}
    </ol>
  );
}
