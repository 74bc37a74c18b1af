package calendar

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zone files

	ics "github.com/arran4/golang-ical"
	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	mostObservances = 200
	mostTransitions = 2000
)

// knownZones is keyed by a name, or by the text of a definition. It holds nil for what is no zone.
var knownZones, _ = lru.New[string, *time.Location](512)

func remembered(key string, find func() *time.Location) *time.Location {
	zone, known := knownZones.Get(key)
	if !known {
		zone = find()
		knownZones.Add(key, zone)
	}
	return zone
}

// namedZone knows IANA's names, also behind a prefix such as "/mozilla.org/1/", and Windows' names.
func namedZone(id string) *time.Location {
	const longestName = 100
	if id == "" || id == "Local" || len(id) > longestName {
		return nil
	}
	return remembered(id, func() *time.Location {
		if zone := ics.WindowsTimezoneToIANA(id); zone != nil {
			return zone
		}
		for name := id; name != ""; {
			if zone, err := time.LoadLocation(name); err == nil {
				return zone
			}
			_, name, _ = strings.Cut(name, "/")
		}
		return nil
	})
}

func definitions(root *component) map[string]*component {
	zones := map[string]*component{}
	for _, c := range root.children {
		if c.name == "VTIMEZONE" {
			zones[c.get("TZID").text()] = c
		}
	}
	return zones
}

// clocks reads the times of one calendar.
type clocks struct {
	defined map[string]*component
	found   map[string]*time.Location
	// home is the calendar's X-WR-TIMEZONE. Its publisher shows times without a TZID by that clock.
	home *time.Location
}

func clocksOf(root *component) clocks {
	return clocks{
		defined: definitions(root),
		found:   map[string]*time.Location{},
		home:    namedZone(root.get("X-WR-TIMEZONE").text()),
	}
}

// zone is nil for an id that is neither known nor defined, whose times then float.
func (k clocks) zone(id string) *time.Location {
	zone, found := k.found[id]
	if found {
		return zone
	}
	if zone = namedZone(id); zone == nil && k.defined[id] != nil {
		zone = remembered(k.defined[id].String(), func() *time.Location { return definedZone(k.defined[id]) })
	}
	k.found[id] = zone
	return zone
}

func (k clocks) read(p property, value string) (stamp, error) {
	s, err := readStamp(value)
	switch id := p.param("TZID"); {
	case err != nil || s.date:
	case s.utc && k.home != nil:
		// In an hour that comes twice, the home clock cannot say which is meant.
		home := stamp{civil: civilOf(s.civil.In(k.home)), zone: k.home, utc: true}
		if home.in(time.UTC).Equal(s.civil) {
			s = home
		}
	case s.utc:
	case id != "":
		s.tzid, s.zone = id, k.zone(id)
	default:
		s.zone = k.home
	}
	return s, err
}

type transition struct {
	at       int64
	from, to int32 // seconds east of UTC
}

// definedZone makes a location of a VTIMEZONE, or gives nil.
func definedZone(definition *component) *time.Location {
	var all []transition
	for _, observance := range definition.children[:min(len(definition.children), mostObservances)] {
		if all = append(all, transitionsOf(observance)...); len(all) > mostTransitions {
			return nil
		}
	}
	if len(all) == 0 {
		return nil
	}
	slices.SortStableFunc(all, func(a, b transition) int { return cmp.Compare(a.at, b.at) })
	zone, _ := time.LoadLocationFromTZData(definition.get("TZID").text(), tzif(all)) // nil on failure
	return zone
}

func transitionsOf(observance *component) (all []transition) {
	from, okFrom := readOffset(observance.get("TZOFFSETFROM").word())
	to, okTo := readOffset(observance.get("TZOFFSETTO").word())
	start, err := readStamp(observance.get("DTSTART").value)
	if !okFrom || !okTo || err != nil {
		return nil
	}
	start.zone = time.FixedZone("", int(from))
	add := func(civil time.Time) bool {
		all = append(all, transition{at: civil.Unix() - int64(from), from: from, to: to})
		return len(all) <= mostTransitions
	}
	add(start.civil)
	for _, p := range observance.all("RDATE") {
		for value := range strings.SplitSeq(p.value, ",") {
			if s, err := readStamp(value); err == nil {
				add(s.civil)
			}
		}
	}
	if r, err := readRule(observance.get("RRULE").value, start); err == nil {
		r.between(time.Unix(0, 0).UTC(), time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC))(add)
	}
	return all
}

func readOffset(text string) (seconds int32, ok bool) {
	for _, layout := range []string{"-0700", "-070000"} {
		if t, err := time.Parse(layout, text); err == nil {
			_, offset := t.Zone()
			return int32(offset), true //nolint:gosec // less than two days
		}
	}
	return 0, false
}

// tzif encodes transitions as a zone file of version 2 (RFC 8536), the only way to make a time.Location.
func tzif(all []transition) []byte {
	offsets := []int32{all[0].from} // the first is for the time before any transition
	var times []int64
	var kinds []uint8
	for _, t := range all {
		if !slices.Contains(offsets[1:], t.to) {
			offsets = append(offsets, t.to)
		}
		times = append(times, t.at)
		kinds = append(kinds, uint8(1+slices.Index(offsets[1:], t.to))) //nolint:gosec // at most mostObservances
	}
	var file bytes.Buffer
	write := func(values ...any) {
		for _, value := range values {
			_ = binary.Write(&file, binary.BigEndian, value) // a buffer takes all
		}
	}
	counts := [6]int32{3: int32(len(times)), 4: int32(len(offsets)), 5: 1} //nolint:gosec // bounded
	write([]byte("TZif2"), [15]byte{}, [6]int32{})
	write([]byte("TZif2"), [15]byte{}, counts, times, kinds)
	for _, offset := range offsets {
		write(offset, [2]byte{})
	}
	write([1]byte{})
	return file.Bytes()
}

// zoneID is a location's IANA name. Where the system does not tell it, the id is MAX's own, and
// readers go by the definition.
func zoneID(t time.Time) string {
	id := t.Location().String()
	if id == "Local" {
		link, _ := os.Readlink("/etc/localtime")
		_, id, _ = strings.Cut(link, "zoneinfo/")
	}
	if namedZone(id) != nil {
		return id
	}
	return "MAX" + t.Format("-0700")
}

// defineZone writes a VTIMEZONE with the yearly rules that t's location follows around t.
func defineZone(id string, t time.Time) *component {
	zone := &component{name: "VTIMEZONE", properties: []property{{name: "TZID", value: id}}}
	_, first := t.AddDate(-1, 0, -7).ZoneBounds()
	_, second := first.ZoneBounds()
	_, third := second.ZoneBounds()
	if first.IsZero() || second.IsZero() || third.IsZero() {
		zone.children = append(zone.children, observance(time.Unix(0, 0).UTC(), t, t))
		return zone
	}
	for _, change := range []time.Time{first, second} {
		before := change.Add(-time.Second)
		onset := civilOf(before).Add(time.Second)
		week := (onset.Day() + 6) / 7
		if onset.AddDate(0, 0, 7).Month() != onset.Month() {
			week = -1
		}
		rule := fmt.Sprintf("FREQ=YEARLY;BYMONTH=%d;BYDAY=%d%s", onset.Month(), week, weekdays[onset.Weekday()])
		part := observance(onset, before, change)
		part.add(property{name: "RRULE", value: rule})
		zone.children = append(zone.children, part)
	}
	return zone
}

func observance(onset, before, after time.Time) *component {
	part := &component{name: "STANDARD", properties: []property{
		{name: "DTSTART", value: onset.Format(civilLayout)},
		{name: "TZOFFSETFROM", value: before.Format("-0700")},
		{name: "TZOFFSETTO", value: after.Format("-0700")},
	}}
	if after.IsDST() {
		part.name = "DAYLIGHT"
	}
	return part
}
