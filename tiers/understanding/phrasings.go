package understanding

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/dialogue"
)

const (
	mostMatches = 200 // tried for one sentence
	fewWords    = 3   // a phrasing with fewer of its own says little about its free text
)

// phrasing is one exact way to say something of a class.
type phrasing struct {
	pattern pattern.Pattern
	class   string
	after   string // an action or family that must be a current topic; empty for any
	about   string // a kind of thing that must have been spoken of, however long ago; empty for any
}

// follows finds the topic that the phrasing needs. recency is as in match.
func (p phrasing) follows(in Input) (topic dialogue.Topic, recency int, ok bool) {
	if p.after == "" && p.about == "" {
		return in.Topic, 0, true
	}
	current := in.Dialogue.Current
	i := slices.IndexFunc(current, func(t dialogue.Topic) bool {
		return t.Is(p.after) || p.about != "" && len(t.IDs(p.about)) > 0
	})
	if i >= 0 {
		return current[i], 1 + len(current) - i, true
	}
	return in.Topic, 1, p.about != "" && len(in.Dialogue.Latest(p.about)) > 0
}

// readPhrasings reads phrasings.txt, in which "# " starts a section and "//" a comment.
// A section is headed "CLASS", "CLASS after ACTION" or "CLASS about KIND".
func (u *Understanding) readPhrasings(data fs.FS) (phrasings []phrasing, err error) {
	if data == nil {
		return nil, nil
	}
	content, err := fs.ReadFile(data, "phrasings.txt")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var section phrasing
	rules := pattern.Rules{}
	for line := range strings.Lines(string(content)) {
		line = strings.TrimSpace(line)
		name, rule, isRule := strings.Cut(line, "> = ")
		switch {
		case line == "" || strings.HasPrefix(line, "//"):
		case strings.HasPrefix(line, "# "):
			section.class, section.after, _ = strings.Cut(line[2:], " after ")
			section.class, section.about, _ = strings.Cut(section.class, " about ")
		case isRule:
			rules[name+">"], err = pattern.Parse(rule, rules)
		case u.readerOf(section.class) == nil:
			err = fmt.Errorf("the phrasing %q stands under %q, which has no action or reader", line, section.class)
		default:
			section.pattern, err = pattern.Parse(line, rules)
			phrasings = append(phrasings, section)
		}
		if err != nil {
			return nil, err
		}
	}
	return phrasings, err
}

// match is one way that a phrasing fits a sentence.
type match struct {
	class string
	topic dialogue.Topic
	slots map[string]string
	// The words that the phrasing spells out, that slots of a kind take, and that are free text.
	literal, typed, free int
	// recency is 0 for a phrasing that needs no topic, and highest for one that follows the latest.
	recency int
}

func (m match) confidence() Confidence {
	switch {
	case m.free == 0:
		return Certain
	case m.literal+2*m.typed >= fewWords:
		return phrased
	}
	return Hinted
}

// compare puts the more specific match first. The class settles a tie, so the order of skills never does.
func (m match) compare(other match) int {
	vagueness := func(m match) int { return m.typed + 3*m.free }
	return cmp.Or(
		cmp.Compare(vagueness(m), vagueness(other)),
		cmp.Compare(other.recency, m.recency),
		cmp.Compare(m.class, other.class),
	)
}

// matches lists the phrasings that fit the whole sentence, the most specific first.
func (u *Understanding) matches(in Input) (found []match) {
	s := u.sentence(in)
	from := starts(s)
	for _, p := range u.phrasings {
		topic, recency, ok := p.follows(in)
		if !ok {
			continue
		}
		m := match{class: p.class, topic: topic, recency: recency}
		for _, start := range from {
			s.Match(p.pattern, start, func(end int, captures []pattern.Capture) {
				if len(found) < mostMatches && closes(s, end, captures) {
					found = append(found, m.filled(s, end-start, captures))
				}
			})
		}
	}
	slices.SortStableFunc(found, match.compare)
	return found
}

func closes(s *pattern.Sentence, end int, captures []pattern.Capture) bool {
	tail := closing
	if n := len(captures); n > 0 && captures[n-1].Free && captures[n-1].To == end {
		tail = closingFree
	}
	return len(s.Words)-end <= longestClosing && slices.Contains(s.Ends(tail, end), len(s.Words))
}

func (m match) filled(s *pattern.Sentence, length int, captures []pattern.Capture) match {
	m.slots = map[string]string{}
	for _, c := range captures {
		m.slots[c.Slot] = s.Slice(c.From, c.To)
		if c.Free {
			m.free += c.To - c.From
		} else {
			m.typed += c.To - c.From
		}
	}
	m.literal = length - m.typed - m.free
	return m
}

// phrased is the reading of the most specific phrasing whose reader accepts the words.
func (u *Understanding) phrased(in Input) Meaning {
	in.Exact = true
	for _, m := range u.matches(in) {
		in.Slots, in.Topic = m.slots, m.topic
		if reading := u.read(in, m.class); reading != nil {
			meaning := single(reading, m.confidence())
			if u.closed[m.class] {
				meaning.Ending = Closed
			}
			return meaning
		}
	}
	return Meaning{}
}

// HelpOn is the action that says how to ask for something. Its arguments are HelpTopic.
const HelpOn = "help.topic"

// HelpTopic names a family.
type HelpTopic struct {
	Family string `json:"family" jsonschema:"a family of actions, such as timer"`
}

var howTo = pattern.Must(`how (do|can|would|should) (i|you|we) {request}|how to {request}`)

// howTo explains a request where the person asked how to make it.
func (u *Understanding) howTo(in Input) Meaning {
	slots, ok := pattern.NewSentence(in.Text, nil).Slots(howTo)
	if !ok {
		return Meaning{}
	}
	asked := u.phrased(in.alone().saying(slots["request"]))
	if asked.Confidence < phrased || !u.changes(asked.Readings[0]) {
		return Meaning{}
	}
	h, helps := u.help[groupOf(asked.Class)]
	if !helps || u.registry.Get(HelpOn) == nil {
		return Meaning{}
	}
	return single(Call(HelpOn, HelpTopic{h.Family}), phrased)
}
