package find

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"max/internal/phrase"
	"max/retrieval"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// This file is about words that stand for several items, or for some of them.

// Has reports whether the person's things have what some words may describe. It runs no reading model.
func (f *Finder) Has(ctx context.Context, subject goal.Subject, need goal.Need, now time.Time) bool {
	s, q := &search{Finder: f, ctx: ctx, now: now, glancing: true}, newQuery(subject)
	if need.Want == goal.Items && subject.Source+subject.From == "" {
		return s.namesAList(q)
	}
	if need.Want == goal.Items && subject.Part != "" && subject.From != "" && s.isListed(subject) {
		return false
	}
	found, err := s.find(subject, need)
	if need.Want == goal.Words && subject.Source+subject.From == "" { // a thing's figure
		return err == nil && strings.ContainsFunc(found.Line+found.Words, unicode.IsDigit)
	}
	return err == nil && (subject.From == "" || len(found.Items) > 0)
}

// InPapers reports whether a file, a note or a message has what a step needs. It runs no reading model.
func (f *Finder) InPapers(ctx context.Context, subject goal.Subject, need goal.Need, now time.Time) bool {
	found, err := (&search{Finder: f, ctx: ctx, now: now, glancing: true}).find(subject, need)
	return err == nil && len(found.Sources) > 0 && !found.isFrom("memory:")
}

// namesAList tells "the toppings for the pizza" from "the batteries for the torch": the first is
// what some list is called. Files are searched only if the words could name one of their lists.
func (s *search) namesAList(q query) bool {
	words := english.Split(q.ask)
	link := slices.IndexFunc(words, func(w english.Word) bool {
		return w.Among("for from in on of that who which with i we i'm i've we're we've")
	})
	if link > 0 {
		words = words[:link]
	}
	head := term{Word: words.At(len(words) - 1), thing: true}
	if len(q.terms) < 2 {
		return false
	}
	texts := s.notes(q)
	collective := head.Among("things stuff everything bits kit gear jobs tasks " + asksForList)
	if link > 0 || collective || head.Plural() || head.Among("present gift") || s.hasFileAbout(q) {
		texts = append(texts, s.files(q)...)
	}
	if collective {
		return len(q.things()) > 0 && len(likeliest(q, texts).items) > 0 || asksForOpen.MatchString(q.ask)
	}
	if list := bestList(q, texts); len(list.items) > 0 && head.in(introduction(list.lines)) == 1 {
		return true
	}
	if rows := inRows(q, texts); rows.ofCells {
		return true
	} else if len(rows.items) > 0 && head.Plural() {
		names := english.Split(strings.Split(rows.lines[0].text, ":")[0])
		return head.in(slices.Concat(rows.lines[0].of.title, rows.lines[0].lead(), names)) == 1
	}
	spoken := inSentences(q, texts)
	return (len(spoken.items) > 1 || len(spoken.items) > 0 && !spoken.passing) && head.in(opening(spoken.lines[0])) == 1
}

func (s *search) hasFileAbout(q query) bool {
	if s.Library == nil {
		return false
	}
	documents, _ := s.Library.Documents(s.ctx) // none, if it fails
	return slices.ContainsFunc(documents[:min(len(documents), mostListed)], func(d retrieval.Document) bool {
		return q.touches(english.Split(fileName(d.Path) + " " + d.Title))
	})
}

// opening is the words of a sentence before the things that it names.
func opening(l *line) english.Words {
	label, _, labelled := strings.Cut(l.text, ":")
	if labelled {
		return english.Split(label)
	}
	return l.words[:max(0, slices.IndexFunc(l.words, func(w english.Word) bool { return w.Among(needed + " are") }))]
}

var (
	asksForOpen = regexp.MustCompile(
		`(?i)(not|n['’]t)\b.*\b(done|finished|completed?|ticked)\b|\b(unfinished|outstanding|undone|unticked)\b|` +
			`\b(still|left|yet) (needs? )?(to (be )?)?(do|doing|done|open)\b|` +
			`\b(jobs|tasks) (still )?(left|remaining)\b|` +
			`\b(open|remaining) (\w+ )?(jobs|tasks)\b`)
	openCell = regexp.MustCompile(
		`(?i): (not (done|started)|to ?do|open|pending|outstanding)(;|$)|\b(done|finished|completed?): no\b`)
	emptyBox = regexp.MustCompile(`^\W*(\[ \]|☐)`)
	ticked   = regexp.MustCompile(`(?i)^\W*(\[x\]|[☑✓✔])|(\s[-–] |\()(done|bought|got it|[✓✔])\)?\s*$`)
)

func (l *line) isTicked() bool { return ticked.MatchString(l.source.Quote) }

func (q query) asksForTicked() bool {
	return q.mentions("done ticked finished bought already everything all whole") && !denies(q.ask)
}

// stillOpen gives the rows and the boxes that are not done, of the first text that has some.
func stillOpen(q query, texts []*text) (found Finding, ok bool) {
	q.terms = filter(q.terms, func(t term) bool {
		return !t.part && !asksForOpen.MatchString(t.Low) && !t.Among("jobs tasks")
	})
	for _, t := range texts {
		for _, l := range t.lines {
			item := l.text
			if l.row {
				item = l.rowName()
			}
			open := l.row && openCell.MatchString(l.text) || emptyBox.MatchString(l.source.Quote) ||
				l.item && asksForOpen.MatchString(l.lead().Join())
			if open && q.fit(l).about {
				found.Items, found.Sources = append(found.Items, item), append(found.Sources, l.source)
			}
		}
		if len(found.Items) > 0 {
			found.Said = "I found " + phrase.Count(len(found.Items), "item") + " not done in " + t.where + "."
			return found, true
		}
	}
	return found, false
}

// withItsThing keeps a size or a make from standing alone as an item.
func (q query) withItsThing(items []string) []string {
	var name []string
	for _, t := range append(namesIn(q.things()), nil)[0] {
		name = append(name, t.Low)
	}
	isACode := len(items) == 1 && !strings.Contains(items[0], " ") && strings.ContainsFunc(items[0], unicode.IsDigit)
	measures := isACode || mentions(q.ask, "size type kind model brand colour color")
	if !measures || len(items) != 1 || len(name) == 0 || q.touches(english.Split(items[0])) {
		return items
	}
	return []string{strings.Join(name, " ") + " (" + items[0] + ")"}
}
