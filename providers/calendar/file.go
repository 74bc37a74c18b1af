package calendar

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

const largestSplit = 256 << 20 // bytes; each event gets its own copy of the zones that it uses

// File is a whole calendar, taken apart.
type File struct {
	Name string
	// Events has the text of each event with its moved occurrences, by UID, as a CalDAV server keeps them.
	Events map[string]string
}

// Split takes a calendar apart. An event that cannot be read is kept, and Parse then says why.
func Split(text string) (File, error) {
	root, err := decode(text)
	if err != nil {
		return File{}, err
	}
	zones, byUID := definitions(root), map[string][]*component{}
	for _, c := range root.children {
		if c.name != "VEVENT" {
			continue
		}
		uid := c.get("UID").text()
		if uid == "" {
			uid = digest(linesOf(c))
		}
		if c.broken {
			c.remove("DTSTART") // what is left of it cannot be trusted
		}
		byUID[uid] = append(byUID[uid], c)
	}
	file := File{Name: cmp.Or(root.get("X-WR-CALNAME").text(), root.get("NAME").text()), Events: map[string]string{}}
	size, home := 0, root.get("X-WR-TIMEZONE")
	for uid, events := range byUID {
		one := newCalendar(append(zonesUsed(events, zones), events...)...)
		if home.name != "" {
			one.add(home)
		}
		file.Events[uid] = one.String()
		if size += len(file.Events[uid]); size > largestSplit {
			return File{}, fmt.Errorf("the calendar needs more than %d MB", largestSplit>>20)
		}
	}
	return file, nil
}

func newCalendar(children ...*component) *component {
	header := []property{{name: "VERSION", value: "2.0"}, {name: "PRODID", value: "-//MAX//Calendar//EN"}}
	return &component{name: "VCALENDAR", properties: header, children: children}
}

// zonesUsed leaves out the definitions of zones that are known by name.
func zonesUsed(events []*component, zones map[string]*component) (used []*component) {
	for _, event := range events {
		for _, p := range event.properties {
			id := p.param("TZID")
			if zone := zones[id]; zone != nil && namedZone(id) == nil && !slices.Contains(used, zone) {
				used = append(used, zone)
			}
		}
	}
	return used
}

// Fingerprint is the same for two texts that say the same of an event, however a server has ordered,
// folded and stamped them. It is empty for an empty text.
func Fingerprint(text string) string {
	root, err := decode(text)
	if err != nil {
		return ""
	}
	var events []string
	for _, c := range root.children {
		if c.name == "VEVENT" {
			events = append(events, digest(linesOf(c)))
		}
	}
	return digest(events)
}

func linesOf(c *component) (lines []string) {
	for _, p := range c.properties {
		switch p.name {
		case "DTSTAMP", "LAST-MODIFIED", "CREATED", "SEQUENCE":
		case "RRULE":
			lines = append(lines, strings.Split(p.value, ";")...)
		default:
			lines = append(lines, p.name+";"+p.param("TZID")+";"+p.param("PARTSTAT")+":"+p.text())
		}
	}
	for _, child := range c.children {
		lines = append(lines, digest(linesOf(child)))
	}
	return lines
}

func digest(lines []string) string {
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:12])
}
