package memory

import (
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"max/retrieval"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
)

var summarizing = regexp.MustCompile(`(?i)^` + polite + `(?:(?:summari[sz]e|sum up|recap|(?:(?:give|get|write|read) me |i (?:want|need|would like) |what is )?(?:an?|the) ` +
	`(?:(?:short|quick|brief) )?(?:summary|overview|rundown|gist|recap) of|what are the (?:main|key) points (?:of|in)) (.+?)|sum (.+) up|what is ((?:the|my|our|that|this) .+) about)` +
	`(?:,? (?:for me|please|briefly))*[?.!]*$`)

// summarize finds the document that is meant, and starts the workflow on it.
func (t *turn) summarize() (skill.Plan, bool) {
	m := summarizing.FindStringSubmatch(english.Expand(t.Text))
	if m == nil || t.config.Library == nil || t.summaries == nil || len(t.Text) > longestQuestion {
		return pass()
	}
	name := english.Split(m[1] + m[2] + m[3])
	doc, found := t.document(name, m[3] == "")
	answer := skill.Answer{Certainty: skill.Unknown}
	switch own := name.Has("paperwork") || name.At(0).Low == "my"; {
	case !found && (!own || m[3] != ""):
		return pass()
	case !found:
		answer.Reply = "I haven't read anything by that name." + t.incomplete()
	case doc.Passages == 0:
		answer.Reply = english.Sentence("I couldn't read " + place(skill.Source{Path: doc.Path}) + ": " + doc.Reason)
	}
	p := skill.Plan{Skill: "summarize", Tier: 2, Answer: answer}
	if answer.Reply == "" {
		p.Late, p.Generate = true, t.runSummary(doc.Path)
	}
	return p, true
}

// document finds a file by its name or title, the newest if several fit, or else by what it says.
func (t *turn) document(name english.Words, byContent bool) (best retrieval.Document, found bool) {
	docs, err := t.config.Library.Documents(t.ctx)
	if err != nil {
		slog.Warn("cannot list what was read", "error", err)
	}
	typed := name.Join()
	wanted := english.Split(separators.Replace(typed))
	terms := slices.DeleteFunc(wanted.Terms(), func(term string) bool {
		return slices.Contains([]string{"file", "document", "doc", "pdf", "whole"}, term)
	})
	path := ""
	switch {
	case len(terms) == 0 && len(t.last.Quotes) > 0:
		path = t.last.Quotes[0].Path
	case len(terms) == 0 && len(docs) == 1 && len(wanted.Terms()) > 0:
		path = docs[0].Path
	case len(terms) > 0:
		path = named(docs, terms)
	}
	if path == "" && len(terms) > 0 && byContent && (name.Has("paperwork") || name.At(0).Low == "my") {
		if hits, _ := t.config.Library.Search(t.ctx, typed, 1); len(hits) > 0 && holdsAll(english.Split(hits[0].Text), slices.DeleteFunc(terms, func(term string) bool {
			return len(terms) > 1 && english.Is(term, "paperwork")
		})) {
			path = hits[0].Path
		}
	}
	if i := slices.IndexFunc(docs, func(d retrieval.Document) bool { return d.Path == path }); i >= 0 {
		return docs[i], true
	}
	return best, false
}

var separators = strings.NewReplacer("_", " ", "-", " ", ".", " ")

func named(docs []retrieval.Document, terms []string) string {
	var best retrieval.Document
	var bestRank int
	for _, d := range docs {
		file, rank := separators.Replace(filepath.Base(d.Path)), 0
		switch low := strings.ToLower(file + " " + d.Title); {
		case len(docs) > 200 && !slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(low, term[:min(len(term), 3)]) }):
		case holdsAll(english.Split(file), terms):
			rank = 2
		case holdsAll(english.Split(low), terms):
			rank = 1
		}
		if rank > bestRank || rank > 0 && rank == bestRank && d.Date.After(best.Date) {
			best, bestRank = d, rank
		}
	}
	return best.Path
}

func holdsAll(ws english.Words, terms []string) bool {
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool {
		return !slices.ContainsFunc(ws, func(w english.Word) bool { return english.Same(term, w.Term) })
	})
}
