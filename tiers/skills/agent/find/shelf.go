package find

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"max/retrieval"
	"max/tiers/actions"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/skill"
	"max/tiers/turn"
)

// How much is looked at for one query.
const (
	mostHits     = 24
	mostFiles    = 6   // of those that the hits are in
	mostNamed    = 4   // files that are taken for their name alone
	mostPassages = 300 // of a file that is read whole
	mostNotes    = 200
	mostListed   = 200 // messages, by their sender and subject
	mostMessages = 4
)

// The kinds of text, each as the words by which people point at it.
const (
	aNote    = "note notes noted jottings"
	aFact    = "told memory remember"
	aFile    = "file files document documents pdf spreadsheet sheet"
	aMessage = "email emails emailed mail inbox message"
)

// text is a note, a fact, a file or a message.
type text struct {
	kind  string
	where string // as it follows "in"
	mail  string // the message's id
	// title is what names it as a whole, and prose is every word of it outside its tables.
	title, prose english.Words
	headings     english.Words
	passages     []retrieval.Passage
	lines        []*line
}

func newText(kind, where, title string, passages ...retrieval.Passage) *text {
	t := &text{kind: kind, where: where, passages: passages}
	t.lines = linesOf(t, passages)
	for _, l := range t.lines {
		if l.level > 0 && l.level < plainLevel {
			t.headings = append(t.headings, l.words...)
		}
		if !l.row {
			t.prose = append(t.prose, l.words...)
		}
	}
	// A heading that others stand beside names only its own section.
	if len(t.lines) > 0 && !slices.ContainsFunc(t.lines[1:], t.lines[0].isPeer) {
		title += " " + t.lines[0].text
	}
	t.title = english.Split(title)
	return t
}

// shelf gathers the texts that may answer a query.
func (s *search) shelf(q query) []*text {
	if s.shelves == nil {
		s.shelves = map[string][]*text{}
	}
	texts, gathered := s.shelves[q.search()]
	if !gathered {
		texts = slices.Concat(s.notes(q), s.facts(q), s.files(q), s.messages(q))
		s.shelves[q.search()] = texts
	}
	return texts
}

// touches reports whether some words have any of the query's.
func (q query) touches(words english.Words) bool {
	return slices.ContainsFunc(q.terms, func(t term) bool { return t.in(words) > 0 })
}

func (s *search) notes(q query) (texts []*text) {
	for _, k := range slices.Backward(s.Kept(s.now)) {
		if k.Ref.Kind != "note" || strings.HasPrefix(k.Text, DraftLead) || !q.touches(english.Split(k.Text)) {
			continue
		}
		if texts = append(texts, newText(aNote, "your notes", "", passageOf(k))); len(texts) == mostNotes {
			break
		}
	}
	return texts
}

func passageOf(note skill.Kept) retrieval.Passage {
	return retrieval.Passage{Path: "note:" + note.Ref.ID, Text: note.Text, Date: note.At}
}

// DraftLead begins a note that holds a draft, which only repeats what was found elsewhere.
const DraftLead = "Draft: "

func (s *search) facts(q query) (texts []*text) {
	var result struct {
		Found []struct {
			Text   string
			Source turn.Source
		}
	}
	if len(q.things()) > 0 {
		q.About = "" // a name there would rule out each fact that lacks it
	}
	_, _ = s.read(actions.NewCall("memory.search", arguments{"query": q.search()}), &result) // none, if it fails
	for _, found := range result.Found {
		if strings.HasPrefix(found.Source.Path, "memory:") {
			t := newText(aFact, "what you told me", "", retrieval.Passage{Path: found.Source.Path, Text: found.Text})
			for _, l := range t.lines {
				l.source = found.Source
			}
			texts = append(texts, t)
		}
	}
	return texts
}

func fileName(path string) string { return withoutExtension(filepath.Base(path)) }

// files are those that a search finds, and those that the query names. A long one gives only its hits.
func (s *search) files(q query) (texts []*text) {
	if s.Library == nil {
		return nil
	}
	hits, _ := s.Library.Search(s.ctx, q.search(), mostHits) // a search that fails finds none
	documents, _ := s.Library.Documents(s.ctx)
	named, paths := 0, map[string]bool{}
	hits = filter(hits, func(h retrieval.Hit) bool {
		if len(paths) < mostFiles {
			paths[h.Path] = true
		}
		return paths[h.Path]
	})
	for _, d := range documents {
		var passages []retrieval.Passage
		for _, h := range hits {
			if h.Path == d.Path {
				passages = append(passages, h.Passage)
			}
		}
		title := fileName(d.Path) + " " + d.Title
		if len(passages) == 0 {
			if named == mostNamed || !q.names(title) {
				continue
			}
			named++
		}
		if d.Passages <= mostPassages {
			passages, _ = s.Library.Passages(s.ctx, d.Path)
		}
		texts = append(texts, newText(aFile, filepath.Base(d.Path), title, passages...))
	}
	return texts
}

// names reports whether a title has all the things of the question, or all those of the place.
func (q query) names(title string) bool {
	words := english.Split(title)
	has := func(terms []term) bool {
		return len(terms) > 0 && !slices.ContainsFunc(terms, func(t term) bool { return t.in(words) < 1 })
	}
	return has(q.things()) || has(filter(q.terms, func(t term) bool { return t.thing && t.place && !t.hint }))
}

// message is the part of a mail's summary that is used here.
type message struct {
	ID       string
	From     struct{ Name, Address string }
	Subject  string
	Received time.Time
}

func (m message) title() string {
	return m.From.Name + " " + strings.NewReplacer("@", " ", ".", " ").Replace(m.From.Address) + " " + m.Subject
}

func (s *search) inbox(about string) []message {
	var found struct{ Messages []message }
	call := actions.NewCall("mail.check", arguments{"about": about, "limit": mostListed})
	_, _ = s.read(call, &found) // mail that is not connected has none
	return found.Messages
}

// messages are those whose sender or subject the query names, and those that have its words.
func (s *search) messages(q query) (texts []*text) {
	all := s.inbox("")
	if len(all) == 0 {
		return nil
	}
	scores := map[string]float64{}
	for _, t := range filter(q.terms, func(t term) bool { return t.thing }) {
		for _, m := range s.inbox(strings.ReplaceAll(t.Low, "_", " ")) {
			scores[m.ID]++
		}
		for _, m := range all {
			scores[m.ID] += 2 * t.in(english.Split(m.title()))
		}
	}
	if len(q.things()) > 0 || !q.mentions(aMessage) {
		all = filter(all, func(m message) bool { return scores[m.ID] > 0 })
	}
	slices.SortStableFunc(all, func(a, b message) int { return cmp.Compare(scores[b.ID], scores[a.ID]) })
	for _, m := range all[:min(len(all), mostMessages)] {
		var opened struct{ Text string }
		reply, err := s.read(actions.NewCall("mail.read", arguments{"id": m.ID}), &opened)
		if err != nil || len(reply.Sources) == 0 {
			continue
		}
		passage := retrieval.Passage{Path: reply.Sources[0].Path, Text: opened.Text, Date: m.Received}
		t := newText(aMessage, "the email from "+cmp.Or(m.From.Name, m.From.Address), m.title(), passage)
		t.mail = m.ID
		texts = append(texts, t)
	}
	return texts
}

func passageOfWords(words string) retrieval.Passage { return retrieval.Passage{Text: words} }
