package extract

import (
	"math"
	"slices"
	"strings"

	"max/internal/embed"
	"max/tiers/skills/memory/english"
)

// features are what is known for and against an answer, by name. Each is about -1 to 1.
type features map[string]float64

// compared are the features that also count by how far they are behind the best candidate's.
var compared = []string{"relevance of the window", "relevance", "margin", "likeness", "support", "support by the line"}

// describe sets the features of all candidates.
func (r *reading) describe(candidates []*candidate) {
	var lines []*candidate
	for _, c := range candidates {
		if r.inProse(c.window) {
			c.features = r.byProse(c)
			continue
		}
		c.features, lines = features{"bias": 1}, append(lines, c)
		r.byModels(c)
		r.bySupport(c)
		r.byForm(c)
		r.bySetting(c, candidates)
	}
	for _, name := range compared {
		best := math.Inf(-1)
		for _, c := range lines {
			best = max(best, c.features[name])
		}
		for _, c := range lines {
			c.features["behind in "+name] = best - c.features[name]
		}
	}
}

// byProse has features of its own, as the models learned from prose and need little checking there.
func (r *reading) byProse(c *candidate) features {
	q, l := r.question, c.line
	own, around := scopeOf(l.plain, l.lead()), scopeOf(l.passage.Text, l.lead())
	return features{
		"prose":                         1,
		"prose, margin":                 max(c.margin, -10) / 2,
		"prose, relevance":              c.window.relevance / 5,
		"prose, ahead of other windows": r.ahead(c.window),
		"prose, no words":               oneIf(c.words == ""),
		"prose, coverage":               q.coverage(own),
		"prose, name not near":          oneIf(slices.ContainsFunc(q.missing(around), term.isExact)),
		"prose, opposite word":          oneIf(q.opposed(own, anyTerm)),
		"prose, not the likeliest":      oneIf(c.window != r.windows[0]),
		"prose, not":                    oneIf(q.Negative()),
	}
}

// byModels records what the three models make of a candidate.
func (r *reading) byModels(c *candidate) {
	f := c.features
	f["relevance of the window"], f["relevance"] = c.window.relevance/10, c.relevance/10
	f["ahead of other windows"] = r.ahead(c.window)
	f["likeness"] = 2 * r.sense.likeness(c.line.sense)
	f["likeness of the source"] = 2 * r.sense.likeness(c.window.source)
	if r.marksWords(c.line) {
		f["margin"] = max(min(c.margin/10, 2), -2)
		f["margin above zero"] = max(f["margin"], 0)
		f["no words"] = oneIf(c.words == "")
	}
}

// ahead is how much more relevant a window is than every other, from 0 to 1.
func (r *reading) ahead(w *window) float64 {
	next := -10.0
	for _, other := range r.windows {
		if other != w {
			next = max(next, other.relevance)
		}
	}
	return min(max(w.relevance-next, 0)/5, 1)
}

// support is how well a term is borne out, from 0 to 1, at three distances from a line.
type support struct{ line, near, file, literal float64 }

func (r *reading) supportOf(t term, c *candidate, own, around scope) (s support) {
	q, l := r.question, c.line
	if q.implies(l, t) || t.Capital && t.Low == r.unnamedPerson(r.files[l.passage.Path]) {
		return support{line: 1, near: 1, file: 1, literal: 1}
	}
	alike := func(text sense) float64 {
		const unrelated, same = 0.25, 0.8 // cosines
		return min(max(text.nearest(r.sense.words[t.index])-unrelated, 0)/(same-unrelated), 1) * oneIf(!t.exact)
	}
	s.line = max(own.bears(t), alike(l.sense))
	s.near = max(s.line, scopeOf(l.source()).bears(t), alike(c.window.source), 0.8*around.bears(t))
	s.literal = r.fileScope(l.passage.Path).bears(t)
	s.file = max(s.near, s.literal)
	return s
}

// bySupport records how far the source bears the question's words out, literally or in meaning.
func (r *reading) bySupport(c *candidate) {
	q, l, f := r.question, c.line, c.features
	own, around := scopeOf(l.plain, l.headings()), scopeOf(c.window.plain(), l.lead())
	worst := func(name string, applies bool, lack float64) { f[name] = max(f[name], oneIf(applies)*lack) }
	all, first := 0.01, true
	for i, t := range q.terms {
		s := r.supportOf(t, c, own, around)
		all += t.weight()
		f["support by the line"] += t.weight() * s.line
		f["support"] += t.weight() * s.near
		f["support by the file"] += t.weight() * s.file
		salience := r.salience(t)
		worst("thing not in the line", t.thing, 1-s.line)
		worst("thing not near", t.thing, 1-s.near)
		worst("thing not in the file", t.thing, 1-s.file)
		worst("thing not named in the file", t.thing, 1-s.literal)
		worst("main word not near", !t.carried, salience*(1-s.near))
		worst("main word not in the file", !t.carried, salience*(1-s.file))
		worst("first thing not near", t.thing && first, 1-s.near)
		worst("last word not near", i == len(q.terms)-1 && !t.carried, 1-s.near)
		worst("sought thing not near", t.Sought || t.Counted, 1-s.near)
		worst("deed not near", !t.thing && !t.carried, 1-s.near)
		worst("name not near", t.exact, 1-s.near)
		worst("thing only in another file", t.thing && s.literal == 0 && r.elsewhere(t), 1-s.file)
		worst("thing only in another line", t.thing && s.literal == 1, 1-s.near)
		worst("best thing in the line", !t.carried, salience*s.line)
		first = first && !t.thing
	}
	f["words borne out"] = min(f["support"]/4, 1.5)
	for _, name := range []string{"support by the line", "support", "support by the file"} {
		f[name] /= all
	}
	f["coverage"] = q.coverage(scopeOf(l.plain, l.lead()))
	f["coverage by the line alone"] = q.coverage(scopeOf(l.plain))
	unmet, _ := q.qualifiers(scopeOf(l.plain, l.above), around)
	_, contradicted := q.qualifiers(scopeOf(l.plain, l.above), scopeOf(l.plain, l.lead()))
	f["qualifier unmet"], f["other qualifier"] = oneIf(unmet), oneIf(contradicted)
	f["opposite word"] = oneIf(q.opposed(scopeOf(l.plain, l.lead()), anyTerm))
}

// salience is how much of the question's meaning is in one word.
func (r *reading) salience(t term) float64 {
	return float64(embed.Cosine(r.sense.words[t.index], r.sense.whole))
}

// elsewhere reports whether some file has a word. If the answer's file lacks it, it is then no loose
// way of speaking, but another subject: "the wifi password at the hotel".
func (r *reading) elsewhere(t term) bool {
	for _, f := range r.files {
		if slices.Contains(f.scope.terms, t.Term) {
			return true
		}
	}
	return false
}

// byForm records whether a line is of the sort that the question wants.
func (r *reading) byForm(c *candidate) {
	q, l, f := r.question, c.line, c.features
	offered := q.offeredBy(l.plain)
	f["has the kind"], f["lacks the kind"] = oneIf(q.kind != nil && offered), oneIf(q.kind != nil && !offered)
	f["has a strict kind"] = oneIf(q.kind != nil && q.kind.strict && offered)
	f["no name"] = oneIf(q.wantsName && c.words == "")
	f["only echoes"] = oneIf(q.echoedBy(l.plain))
	f["preamble"] = oneIf(l.preamble)
	f["heading"], f["field"], f["row"] = oneIf(l.heads), oneIf(l.field), oneIf(l.passage.Labelled != "")
	f["margin in a field"] = oneIf(l.field) * f["margin"]
	f["yes or no"] = oneIf(q.Asks == english.YesNo)
	f["yes or no, support"] = f["yes or no"] * f["support by the line"]
	f["yes or no, rule"] = f["yes or no"] * oneIf(english.Split(l.plain).Any(func(w english.Word) bool {
		return w.Among(denying) || w.Among(granting)
	}))
	if label := l.labelOf(c.words); label != "" {
		f["its label is asked for"] = oneIf(q.asksFor(label))
	}
	if label, _, _ := strings.Cut(l.plain, ": "); l.field && l.passage.Labelled == "" {
		f["label not asked for"] = 1 - ask(label).coverage(scopeOf(q.Text))
	}
	steps, things := q.wantsList()
	if l.list != nil {
		f["list"], f["list of the sort asked for"] = 1, oneIf(l.list.steps && steps || !l.list.steps && things)
	}
	f["one item for a list"] = oneIf((steps || things) && l.list == nil && l.mark != "")
}

// bySetting records where a line stands: in the search, in the conversation and in time.
func (r *reading) bySetting(c *candidate, all []*candidate) {
	l, f := c.line, c.features
	f["found early"] = 2 / float64(c.window.rank+2)
	f["file found early"] = 2 / float64(r.files[l.passage.Path].rank+2)
	f["on topic"], f["off topic"] = oneIf(r.onTopic(c.window)), oneIf(r.Topic != "" && !r.onTopic(c.window))
	f["leans"], f["leans on another file"] = oneIf(r.After != ""), oneIf(r.After != "")*f["off topic"]
	if r.After != "" {
		f["has the question before"] = ask(r.After).coverage(scopeOf(l.plain, l.headings()))
	}
	if r.onTopic(c.window) && r.Said != "" {
		f["said already"] = oneIf(l.among([]string{r.Said}))
		f["beside what was said"] = oneIf(strings.Contains(l.passage.Text, r.Said))
	}
	f["quoted in a reply"] = oneIf(l.replied)
	f["says changed"] = oneIf(saysChanged(l) && !r.question.wantsEarlier())
	f["outdated"] = oneIf(!r.question.wantsEarlier() && slices.ContainsFunc(all, func(other *candidate) bool {
		return r.replaces(other, c)
	}))
}

func oneIf(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
