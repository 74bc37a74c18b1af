// Package calendar reads, expands and edits iCalendar events (RFC 5545), and fetches them from a
// CalDAV server, a link or a file.
//
// It keeps each line as it came, so that an edit loses nothing that it does not understand.
// A civil time is a wall clock's reading, held in a time.Time whose location is UTC.
package calendar

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// Why a text cannot be read at all.
var (
	ErrNotCalendar = errors.New("it is not an iCalendar file")
	ErrCutOff      = errors.New("the calendar is cut off before its end")
)

const (
	deepest     = 8  // components within components
	longestLine = 75 // bytes, when written
)

type property struct {
	name   string // in capitals
	params string // as written, each with its leading semicolon
	value  string // as written
}

type component struct {
	name       string
	properties []property
	children   []*component
	broken     bool // it has no END of its own
}

var unfolder = strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "")

// decode reads every VCALENDAR of a text as one. It passes over lines that are no property.
func decode(text string) (*component, error) {
	root := &component{name: "VCALENDAR"}
	var open []*component
	began := false
	for line := range strings.Lines(strings.ToValidUTF8(unfolder.Replace(text), "\uFFFD")) {
		p, ok := readProperty(strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\uFEFF"))
		switch {
		case !ok:
		case len(open) == 0:
			if p.name == "BEGIN" && p.word() == root.name {
				open, began = append(open, root), true
			}
		case p.name == "BEGIN":
			open = begin(open, p.word())
		case p.name == "END":
			open = end(open, p.word())
		default:
			inner := open[len(open)-1]
			inner.properties = append(inner.properties, p)
		}
	}
	switch {
	case !began:
		return nil, ErrNotCalendar
	case len(open) > 0:
		return nil, ErrCutOff
	}
	return root, nil
}

func begin(open []*component, name string) []*component {
	if name == "VEVENT" || len(open) == deepest {
		open = open[:1] // an event that was left open does not swallow the next
	}
	child, parent := &component{name: name, broken: true}, open[len(open)-1]
	parent.children = append(parent.children, child)
	return append(open, child)
}

func end(open []*component, name string) []*component {
	for i, c := range slices.Backward(open) {
		if c.name == name {
			c.broken = false
			return open[:i]
		}
	}
	return open
}

func readProperty(line string) (property, bool) {
	colon := indexUnquoted(line, ':')
	if colon <= 0 {
		return property{}, false
	}
	name, _, _ := strings.Cut(line[:colon], ";")
	return property{name: strings.ToUpper(name), params: line[len(name):colon], value: line[colon+1:]}, true
}

func indexUnquoted(text string, wanted byte) int {
	quoted := false
	for i := range len(text) {
		if text[i] == '"' {
			quoted = !quoted
		} else if text[i] == wanted && !quoted {
			return i
		}
	}
	return -1
}

func (p property) param(name string) string {
	for rest := p.params; rest != ""; {
		param := rest[1:]
		if next := indexUnquoted(param, ';'); next >= 0 {
			param = param[:next]
		}
		if key, value, _ := strings.Cut(param, "="); strings.EqualFold(key, name) {
			return strings.Trim(value, `"`)
		}
		rest = rest[1+len(param):]
	}
	return ""
}

var (
	unescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";")
	escaper   = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", "", ",", `\,`, ";", `\;`)
)

func (p property) text() string { return strings.TrimSpace(unescaper.Replace(p.value)) }
func (p property) word() string { return strings.ToUpper(strings.TrimSpace(p.value)) }

// get is the first property of a name, or the zero one.
func (c *component) get(name string) property {
	for _, p := range c.properties {
		if p.name == name {
			return p
		}
	}
	return property{}
}

func (c *component) has(name string) bool { return c.get(name).name != "" }

func (c *component) all(name string) (found []property) {
	for _, p := range c.properties {
		if p.name == name {
			found = append(found, p)
		}
	}
	return found
}

func (c *component) remove(names ...string) {
	c.properties = slices.DeleteFunc(c.properties, func(p property) bool { return slices.Contains(names, p.name) })
}

func (c *component) add(p property) { c.properties = append(c.properties, p) }

func (c *component) set(p property) {
	c.remove(p.name)
	c.add(p)
}

func (c *component) setText(name, text string) {
	c.set(property{name: name, value: escaper.Replace(text)})
}

func (c *component) String() string {
	var b strings.Builder
	c.write(&b)
	return b.String()
}

func (c *component) write(b *strings.Builder) {
	fold(b, "BEGIN:"+c.name)
	for _, p := range c.properties {
		fold(b, p.name+p.params+":"+p.value)
	}
	for _, child := range c.children {
		child.write(b)
	}
	fold(b, "END:"+c.name)
}

func fold(b *strings.Builder, line string) {
	for room := longestLine; len(line) > room; room = longestLine - 1 {
		for room > 1 && !utf8.RuneStart(line[room]) {
			room--
		}
		b.WriteString(line[:room] + "\r\n ")
		line = line[room:]
	}
	b.WriteString(line + "\r\n")
}
