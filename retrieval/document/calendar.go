package document

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"max/internal/phrase"
)

const (
	dayLayout   = "Monday 2 January 2006"
	clockLayout = "15:04"
)

// readCalendar makes a plain line of each event and task. A series is worded, not expanded.
func readCalendar(data []byte, out *builder) error {
	text, err := decode(data)
	if err != nil {
		return err
	}
	decoder := ical.NewDecoder(strings.NewReader(tidyLines(text)))
	for read := 0; ; read++ {
		calendar, err := decoder.Decode()
		if errors.Is(err, io.EOF) && read > 0 && strings.Count(strings.ToUpper(text), "BEGIN:VCALENDAR") <= read {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		out.Title = cmp.Or(out.Title, calendarText(calendar.Component, "X-WR-CALNAME"))
		for _, entry := range calendar.Children {
			if entry.Name == ical.CompEvent || entry.Name == ical.CompToDo || entry.Name == ical.CompJournal {
				out.line(eventText(entry))
			}
		}
	}
}

var (
	paddedLine = regexp.MustCompile(`(?im)^((?:BEGIN|END|VERSION|DT\w+|DUE|DURATION|RRULE|EXDATE)[:;].*?)[ \t]+$`)
	emptyLines = regexp.MustCompile(`\n\s*\n`)
)

// tidyLines drops the blank lines and trailing spaces that an editor leaves in a calendar or a card.
func tidyLines(text string) string {
	return paddedLine.ReplaceAllString(emptyLines.ReplaceAllString(strings.TrimSpace(text), "\n"), "$1") + "\n"
}

var calendarEscapes = strings.NewReplacer(`\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";", `\\`, `\`)

// calendarText keeps a bare comma, at which the library's own reading of text would stop.
func calendarText(entry *ical.Component, name string) string {
	if property := entry.Props.Get(name); property != nil {
		return strings.TrimSpace(calendarEscapes.Replace(property.Value))
	}
	return ""
}

func eventText(entry *ical.Component) string {
	parts := []string{eventSpan(entry)}
	if due := eventTime(entry.Props.Get(ical.PropDue)); !due.IsZero() {
		parts = append(parts, "due "+due.words())
	}
	if place := calendarText(entry, ical.PropLocation); place != "" {
		parts = append(parts, "at "+collapse(place))
	}
	parts = append(parts, repeatWords(entry))
	if was := eventTime(entry.Props.Get(ical.PropRecurrenceID)); !was.IsZero() {
		parts = append(parts, "in place of the usual one on "+was.Format(dayLayout))
	}
	name := cmp.Or(collapse(calendarText(entry, ical.PropSummary)), "Event")
	if status := strings.ToLower(calendarText(entry, ical.PropStatus)); set("cancelled completed tentative")[status] {
		name += " (" + status + ")"
	}
	line := strings.TrimSuffix(name+": "+joinFilled(parts, ", "), ": ") + "."
	description := calendarText(entry, ical.PropDescription)
	if strings.Contains(description, "</") || strings.Contains(description, "<br") {
		description, _ = htmlWords(description)
	}
	return line + "\n" + description
}

func joinFilled(parts []string, separator string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

// calendarTime is a time as its event's own clocks show it. One in UTC is shown as this PC's clocks do.
type calendarTime struct {
	time.Time
	allDay bool
	zone   string // named only where it may differ from this PC's
}

func eventTime(property *ical.Prop) calendarTime {
	if property == nil {
		return calendarTime{}
	}
	if at, err := time.Parse("20060102T150405Z", property.Value); err == nil {
		return calendarTime{Time: at.Local()}
	}
	if day, err := time.Parse("20060102", property.Value); err == nil {
		return calendarTime{Time: day, allDay: true}
	}
	name := property.Params.Get(ical.ParamTimezoneID)
	zone, err := time.LoadLocation(name)
	at, _ := time.ParseInLocation("20060102T150405", property.Value, cmp.Or(zone, time.UTC))
	if err == nil && at.Format(time.DateTime) == at.Local().Format(time.DateTime) {
		name = ""
	}
	return calendarTime{Time: at, zone: name}
}

func (t calendarTime) words() string {
	if t.allDay {
		return t.Format(dayLayout)
	}
	return t.Format(dayLayout + " at " + clockLayout)
}

func eventSpan(entry *ical.Component) string {
	start, end := eventTime(entry.Props.Get(ical.PropDateTimeStart)), eventTime(entry.Props.Get(ical.PropDateTimeEnd))
	if start.IsZero() {
		return calendarText(entry, ical.PropDateTimeStart)
	}
	if property := entry.Props.Get(ical.PropDuration); property != nil {
		length, _ := property.Duration()
		end = calendarTime{Time: start.Add(length), allDay: start.allDay, zone: start.zone}
	}
	if end.allDay {
		end.Time = end.AddDate(0, 0, -1) // the end that is stored is the day after
	}
	text := start.words()
	switch {
	case !end.After(start.Time):
	case !start.allDay && start.Format(time.DateOnly) == end.Format(time.DateOnly):
		text += " until " + end.Format(clockLayout)
	default:
		text += " until " + end.words()
	}
	if end.zone == start.zone {
		end.zone = ""
	}
	if zones := joinFilled([]string{start.zone, end.zone}, " to "); zones != "" {
		text += " (" + zones + ")"
	}
	return text
}

func repeatWords(entry *ical.Component) string {
	rule, err := entry.Props.RecurrenceRule()
	if err != nil {
		return "repeats"
	} else if rule == nil {
		return ""
	}
	unit := strings.Fields("year month week day hour minute second")[rule.Freq]
	if rule.Interval > 1 {
		unit = phrase.Count(rule.Interval, unit)
	}
	text := "repeats every " + unit
	var days, skipped []string
	for _, day := range rule.Byweekday {
		nth := day.N()
		if len(rule.Bysetpos) == 1 && len(rule.Byweekday) == 1 {
			nth = rule.Bysetpos[0]
		}
		which := map[int]string{1: "the first ", 2: "the second ", 3: "the third ", 4: "the fourth ", -1: "the last "}
		days = append(days, which[nth]+time.Weekday((day.Day()+1)%7).String())
	}
	if len(days) == 1 || len(days) > 1 && len(rule.Bysetpos) == 0 {
		text += " on " + phrase.Join(days)
	}
	if rule.Count > 0 {
		text += fmt.Sprintf(", %d times", rule.Count)
	} else if !rule.Until.IsZero() {
		text += " until " + rule.Until.Format("2 January 2006")
	}
	for _, property := range entry.Props.Values(ical.PropExceptionDates) {
		for value := range strings.SplitSeq(property.Value, ",") {
			skipped = append(skipped, eventTime(&ical.Prop{Value: value}).Format("2 January 2006"))
		}
	}
	if len(skipped) > 0 {
		text += ", except on " + phrase.Join(skipped)
	}
	return text
}
