package calendar_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"max/providers/calendar"
)

var berlin, _ = time.LoadLocation("Europe/Berlin")

// file makes a calendar of lines that are written with "|" between them.
func file(parts ...string) string {
	lines := "BEGIN:VCALENDAR|VERSION:2.0|" + strings.Join(parts, "|") + "|END:VCALENDAR|"
	return strings.ReplaceAll(lines, "|", "\r\n")
}

func event(lines ...string) string {
	return "BEGIN:VEVENT|UID:a|" + strings.Join(lines, "|") + "|END:VEVENT"
}

func year(n int) time.Time { return time.Date(n, 1, 1, 0, 0, 0, 0, berlin) }

func occurrences(t *testing.T, text string) []calendar.Occurrence {
	t.Helper()
	f, err := calendar.Split(text)
	if err != nil {
		t.Fatal(err)
	}
	e, err := calendar.Parse(f.Events["a"])
	if err != nil {
		t.Fatal(err)
	}
	found := e.Between(year(2026), year(2027))
	for _, o := range found {
		if !e.Span().Meets(o.Start, o.Start.Add(time.Second)) {
			t.Errorf("%s is outside the event's span", o.Start)
		}
	}
	return found
}

// expect checks the starts in 2026, as Berlin's clocks show them.
func expect(t *testing.T, text, want string) {
	t.Helper()
	var starts []string
	for _, o := range occurrences(t, text) {
		starts = append(starts, strings.TrimSuffix(o.Start.Format("0102T1504"), "T0000"))
	}
	if got := strings.Join(starts, " "); got != want {
		t.Errorf("got %q, want %q, of\n%s", got, want, text)
	}
}

const (
	monday  = "DTSTART;TZID=Europe/Berlin:20260323T090000|DURATION:PT30M|SUMMARY:Standup"
	weekly  = monday + "|RRULE:FREQ=WEEKLY;COUNT=3"
	second  = "RECURRENCE-ID:20260330T070000Z"
	newYear = "DTSTART;VALUE=DATE:20260101"
	ownZone = "BEGIN:VTIMEZONE|TZID:Office\\, east|" +
		"BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0400|TZOFFSETTO:-0500|" +
		"RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|" +
		"BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0500|TZOFFSETTO:-0400|" +
		"RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE"
)

func TestExpansion(t *testing.T) {
	const thrice, regular = "RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=3", "0323T0900 0330T0900 0406T0900"
	const american = "0302T1500 0316T1400 0330T1500"
	for _, c := range []struct{ name, events, want string }{
		{"daylight saving", event(weekly), regular},
		{"UTC stays UTC", event("DTSTART:20260316T080000Z", thrice), "0316T0900 0330T1000 0413T1000"},
		{"a home zone", "X-WR-TIMEZONE:Europe/Berlin|" + event("DTSTART:20260316T080000Z", thrice),
			"0316T0900 0330T0900 0413T0900"},
		{"floating", event("DTSTART:20260316T080000", thrice), "0316T0800 0330T0800 0413T0800"},
		{"a Windows name", event("DTSTART;TZID=Eastern Standard Time:20260302T090000", thrice), american},
		{"a prefixed name", event("DTSTART;TZID=/x.org/1/America/New_York:20260302T090000", thrice), american},
		{"a defined zone", ownZone + "|" + event(`DTSTART;TZID="Office, east":20260302T090000`, thrice), american},
		{"a skipped hour", event("DTSTART;TZID=Europe/Berlin:20260328T023000|RRULE:FREQ=DAILY;COUNT=3"),
			"0328T0230 0329T0330 0330T0230"},
		{"an exception in UTC", event(weekly, "EXDATE:20260330T070000Z"), "0323T0900 0406T0900"},
		{"an exception by date", event(weekly, "EXDATE;VALUE=DATE:20260323,20260406"), "0330T0900"},
		{"an added date", event(monday, "RDATE;VALUE=PERIOD:20260501T100000Z/PT2H"), "0323T0900 0501T1200"},
		{"moved", event(weekly) + "|" + event(second, "DTSTART:20260410T100000Z"), "0323T0900 0406T0900 0410T1200"},
		{"called off", event(weekly) + "|" + event(second, "STATUS:CANCELLED"), "0323T0900 0406T0900"},
		{"moved from here on", event(weekly) + "|" +
			event("RECURRENCE-ID;RANGE=THISANDFUTURE:20260330T070000Z|DTSTART:20260331T080000Z"),
			"0323T0900 0331T1000 0407T1000"},
		{"one occurrence alone", event(second, "DTSTART:20260330T080000Z"), "0330T1000"},
		{"a newer version", event(monday) + "|" + event(newYear, "SEQUENCE:2"), "0101"},
		{"a leftover of an older series", event(weekly, "SEQUENCE:2") + "|" +
			event("RECURRENCE-ID:20260504T070000Z|DTSTART:20260504T070000Z|RRULE:FREQ=WEEKLY|SEQUENCE:1"), regular},
		{"ended before it began", event(monday, "RRULE:FREQ=WEEKLY;UNTIL=20260322"), ""},
		{"until a date", event(monday, "RRULE:FREQ=WEEKLY;UNTIL=20260406"), regular},
		{"until an instant", event(monday, "RRULE:FREQ=WEEKLY;UNTIL=20260406T070000Z"), regular},
		{"short months", event("DTSTART:20260131|RRULE:FREQ=MONTHLY;COUNT=3"), "0131 0331 0531"},
		{"the last weekday", event("DTSTART:20260130|RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=3"),
			"0130 0227 0331"},
		{"a week's number", event("DTSTART:20200106|RRULE:FREQ=YEARLY;BYWEEKNO=2,-1;BYDAY=MO"), "0105 1228"},
		{"a birthday", event("DTSTART;VALUE=DATE:19310704|RRULE:FREQ=YEARLY"), "0704"},
		{"hourly", event(monday, "RRULE:FREQ=HOURLY;INTERVAL=9;COUNT=3"), "0323T0900 0323T1800 0324T0300"},
		{"a day that never comes", event(newYear, "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;COUNT=9"), "0101"},
		{"a position that never comes", event(newYear, "RRULE:FREQ=HOURLY;BYSETPOS=2"), "0101"},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, file(c.events), c.want) })
	}
}

func TestAnAllDayEventEndsAtMidnightWhenTheClocksChange(t *testing.T) {
	o := occurrences(t, file(event("DTSTART;VALUE=DATE:20260329")))[0]
	if !o.AllDay || o.End.Sub(o.Start) != 23*time.Hour {
		t.Errorf("got %+v", o)
	}
}

func TestBadInputIsAnErrorAndLosesNoOtherEvent(t *testing.T) {
	whole := file(ownZone, event(weekly))
	for n := range len(whole) - len("\r\n") {
		if _, err := calendar.Split(whole[:n]); err == nil {
			t.Fatalf("a file cut off at byte %d was read", n)
		}
	}
	for _, bad := range []string{
		"DTSTART:soon|END:VEVENT",
		"SUMMARY:no start|END:VEVENT",
		monday + "|BEGIN:VALARM",
		monday + "|RRULE:FREQ=SECONDLY|END:VEVENT",
		monday + "|RRULE:FREQ=WEEKLY;UNTLI=20260401|END:VEVENT",
		monday + "|RRULE:FREQ=MONTHLY;BYDAY=X|END:VEVENT",
	} {
		text := file("BEGIN:VEVENT|UID:bad|"+bad, event(monday))
		expect(t, text, "0323T0900")
		f, _ := calendar.Split(text)
		if _, err := calendar.Parse(f.Events["bad"]); err == nil {
			t.Errorf("%s was read", bad)
		}
	}
}

func TestAFrequentEventIsBounded(t *testing.T) {
	found := occurrences(t, file(event("DTSTART:00010101T000000Z|RRULE:FREQ=MINUTELY;INTERVAL=5;COUNT=999999999")))
	if len(found) != calendar.MostOccurrences {
		t.Errorf("got %d", len(found))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(file(ownZone, event(`DTSTART;TZID="Office, east":20260302T090000|RRULE:FREQ=MONTHLY;BYDAY=MO;BYSETPOS=1`)))
	f.Add(file(event(weekly, "EXDATE:20260406T070000Z"), event(second, "DTSTART:20260410T100000Z")))
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = calendar.Split(text)
		e, err := calendar.Parse(text)
		if err != nil {
			return
		}
		if o, found := e.First(year(2026), year(2027), func(calendar.Occurrence) bool { return true }); found {
			_, _ = calendar.Cancel(text, o.Key, year(2026))
			_, _ = calendar.Change(text, shifted(o, time.Hour), year(2026))
			_, _, _ = calendar.ChangeAll(text, shifted(o, time.Hour), year(2026))
		}
	})
}

func shifted(o calendar.Occurrence, by time.Duration) calendar.Occurrence {
	o.Start, o.End = o.Start.Add(by), o.End.Add(by)
	return o
}

func TestEditsKeepWhatIsUnknown(t *testing.T) {
	const unknown = `X-COLOUR;X-SHADE="a:b":teal|BEGIN:VALARM|TRIGGER:-PT5M|END:VALARM`
	text := file(event(monday, "RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20260413T070000Z", unknown))
	all, now := occurrences(t, text), year(2026)
	text, err := calendar.Change(text, shifted(all[1], 2*time.Hour), now)
	if err != nil || strings.Count(text, strings.ReplaceAll(unknown, "|", "\r\n")[:27]) != 2 {
		t.Fatal(text, err)
	}
	if text, err = calendar.Cancel(text, all[2].Key, now); err != nil {
		t.Fatal(err)
	}
	expect(t, text, "0323T0900 0330T1100 0413T0900")
	if text, _, err = calendar.ChangeAll(text, shifted(all[0], 25*time.Hour), now); err != nil {
		t.Fatal(err)
	}
	expect(t, text, "0324T1000 0330T1100 0414T1000")
	if strings.Count(text, "TRIGGER:-PT5M") != 2 {
		t.Errorf("an alarm was lost:\n%s", text)
	}

	text = file(event(monday, "RRULE:FREQ=WEEKLY;BYDAY=MO,WE"))
	_, _, err = calendar.ChangeAll(text, shifted(all[0], 24*time.Hour), now)
	if !errors.Is(err, calendar.ErrIntricate) {
		t.Errorf("a series on two weekdays was moved by a day: %v", err)
	}
}

func TestANewSeriesCarriesItsZone(t *testing.T) {
	start := time.Date(2026, 3, 23, 9, 0, 0, 0, berlin)
	o := calendar.Occurrence{Start: start, End: start.Add(time.Hour)}
	o.Title = strings.Repeat("Käse; Brot, ", 9) + "\nEND:VEVENT"
	text := calendar.Create("a", o, "FREQ=WEEKLY;COUNT=2", start)
	if got := occurrences(t, text)[0].Title; got != o.Title {
		t.Errorf("the title is %q", got)
	}
	expect(t, strings.ReplaceAll(text, "Europe/Berlin", "Nowhere"), "0323T0900 0330T0900")
}

func TestAddresses(t *testing.T) {
	for given, want := range map[string]string{
		"cloud.example.org":         "https://cloud.example.org/ false",
		"icloud.com":                "https://caldav.icloud.com/ false",
		"webcal://example.org/feed": "https://example.org/feed true",
		"example.org/club.ics":      "https://example.org/club.ics true",
		"http://example.org/":       "<nil> false",
		"ftp://example.org/":        "<nil> false",
	} {
		u, published, _ := calendar.Address(given)
		if _, isFile := calendar.Path(given); isFile || fmt.Sprint(u, published) != want {
			t.Errorf("%s: got %v %v, file %v", given, u, published, isFile)
		}
	}
}
