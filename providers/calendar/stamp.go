package calendar

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"max/internal/phrase"
)

const (
	day         = 24 * time.Hour
	dateLayout  = "20060102"
	civilLayout = "20060102T150405"
)

// stamp is a date or a time, with the form that it was written in.
type stamp struct {
	civil time.Time
	zone  *time.Location // nil for a date or a floating time, which follow the reader's clock
	tzid  string
	utc   bool
	date  bool
}

func civilOf(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

func dateOf(civil time.Time) time.Time { return civil.Truncate(day) }

func (s stamp) in(local *time.Location) time.Time {
	if s.zone == time.UTC {
		return s.civil.In(local)
	}
	return phrase.Wall(s.civil, cmp.Or(s.zone, local)).In(local)
}

// at is a stamp of the same form at another civil time.
func (s stamp) at(civil time.Time) stamp {
	s.civil = civil
	return s
}

// of is a stamp of the same form for an instant, whose location is the reader's.
func (s stamp) of(t time.Time) stamp { return s.at(civilOf(t.In(cmp.Or(s.zone, t.Location())))) }

// reads gives another stamp as this one's clock shows it.
func (s stamp) reads(other stamp) time.Time {
	switch {
	case s.date:
		return dateOf(other.civil)
	case s.zone == nil || other.zone == nil || s.zone == other.zone:
		return other.civil
	}
	return civilOf(other.in(s.zone))
}

func (s stamp) property(name string) property {
	switch {
	case s.date:
		return property{name: name, params: ";VALUE=DATE", value: s.civil.Format(dateLayout)}
	case s.utc:
		return property{name: name, value: s.in(time.UTC).Format(civilLayout) + "Z"}
	case strings.ContainsAny(s.tzid, ":;,"):
		return property{name: name, params: `;TZID="` + s.tzid + `"`, value: s.civil.Format(civilLayout)}
	case s.tzid != "":
		return property{name: name, params: ";TZID=" + s.tzid, value: s.civil.Format(civilLayout)}
	}
	return property{name: name, value: s.civil.Format(civilLayout)}
}

func utcStamp(t time.Time) stamp { return stamp{civil: t.UTC(), zone: time.UTC, utc: true} }

// readStamp leaves the zone of a time that is not in UTC to the caller.
func readStamp(value string) (s stamp, err error) {
	value, s.utc = strings.CutSuffix(strings.ToUpper(strings.TrimSpace(value)), "Z")
	layout := civilLayout
	if len(value) == len(dateLayout) {
		layout, s.date, s.utc = dateLayout, true, false
	}
	if s.utc {
		s.zone = time.UTC
	}
	if s.civil, err = time.Parse(layout, value); err != nil {
		return s, fmt.Errorf("%.40q is no date or time", value)
	}
	return s, nil
}

// length is how long an event lasts. Its days follow the wall clock, and the rest is elapsed time.
type length struct {
	days  int
	exact time.Duration
}

func (l length) roughly() time.Duration { return time.Duration(l.days)*day + l.exact }

func (l length) after(start stamp, local *time.Location) time.Time {
	return start.at(start.civil.AddDate(0, 0, l.days)).in(local).Add(l.exact)
}

func lengthBetween(start, end stamp) length {
	if start.date {
		return length{days: phrase.DaysBetween(start.civil, end.civil)}
	}
	local := cmp.Or(start.zone, time.UTC)
	return length{exact: end.in(local).Sub(start.in(local))}
}

var duration = regexp.MustCompile(
	`^([+-]?)P(?:(\d{1,3})W)?(?:(\d{1,4})D)?T?(?:(\d{1,5})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?$`)

func readLength(value string) (length, bool) {
	parts := duration.FindStringSubmatch(strings.TrimSpace(value))
	if parts == nil {
		return length{}, false
	}
	n := func(i int) int {
		count, _ := strconv.Atoi(parts[1] + parts[i]) // an absent part is 0
		return count
	}
	return length{days: 7*n(2) + n(3), exact: time.Duration(3600*n(4)+60*n(5)+n(6)) * time.Second}, true
}
