package extract

import (
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"

	"max/tiers/skills/memory/english"
)

// The chances from which an answer is given, and from which it is given without a hedge.
const (
	plainFrom = 0.55
	sureFrom  = 0.93
)

// features are what is known for and against an answer, by name. Each is about -1 to 1.
type features map[string]float64

//go:embed weights.json
var weightsFile []byte

// weights are a logistic regression's, which `go test -run TestEveryday -refit` fits to testdata.
var weights = sync.OnceValue(func() (w features) {
	if err := json.Unmarshal(weightsFile, &w); err != nil {
		panic(err)
	}
	return w
})

func (f features) chance(weights features) float64 {
	var logit float64
	for name, value := range f {
		logit += weights[name] * value
	}
	return 1 / (1 + math.Exp(-logit))
}

// judge weighs a candidate, and reports false if the source speaks of something else.
func (r *reading) judge(c *candidate) bool {
	q, l := r.question, c.line
	own := scopeOf(l.plain, l.above)
	led := scopeOf(l.plain, l.lead())
	around := scopeOf(c.window.plain(), l.lead())
	file := r.fileScope(l.passage.Path)
	// In prose the reading model is at home, and its own doubt counts for most.
	prose := c.window.isProse() && !q.Self()
	named := func(t term) bool { return t.exact }
	if slices.ContainsFunc(q.missing(file), named) && !prose || q.aboutAnother(led) {
		return false
	}
	if q.Asks == english.YesNo && (len(q.missing(file)) > 0 || q.coverage(own) == 0) {
		return false
	}
	if l.passage.Labelled != "" && q.Asks != english.YesNo && q.pickedBy(l, c.words) {
		return false
	}
	if q.Asks != english.YesNo && (q.echoedBy(c.words) || !q.offeredBy(c.words)) {
		return false
	}
	// A follow-up has few words, so a line that has far less of them than another has left the subject.
	if r.After != "" && r.bestCoverage-q.coverage(led) > 0.45 {
		return false
	}
	unmet, _ := q.qualifiers(own, around)
	_, contradicted := q.qualifiers(own, led)
	c.features = features{
		"bias":                        1,
		"relevance":                   c.window.relevance / 10,
		"behind another window":       min((r.windows[0].relevance-c.window.relevance)/5, 1),
		"coverage by the line":        q.coverage(led),
		"behind another line":         max(r.bestCoverage-q.coverage(led), 0),
		"follows on":                  oneIf(r.onTopic(c.window)),
		"thing only elsewhere":        oneIf(r.onlyElsewhere(q.missing(file))),
		"thing not in the file":       oneIf(len(q.missing(file)) > 0),
		"first thing not in the file": oneIf(q.lacksFirst(file)),
		"ahead of other windows":      min(r.leadOf(c.window)/5, 1),
		"qualifier unmet":             oneIf(unmet),
		"other qualifier":             oneIf(contradicted),
		"opposite word":               oneIf(q.opposed(around, func(term) bool { return true })),
	}
	if q.Asks == english.YesNo {
		c.features["yes or no"] = 1
		c.features["yes or no, thing not in the line"] = oneIf(len(q.missing(led)) > 0)
	} else {
		margin := max(min(c.span.Margin/10, 1.5), -1.5)
		c.features["margin"] = margin
		c.features["prose"], c.features["margin in prose"] = oneIf(prose), oneIf(prose)*margin
		c.features["its label is asked for"] = oneIf(q.names(l.labelOf(c.words)))
		c.features["field"], c.features["margin in a field"] = oneIf(l.field), oneIf(l.field)*margin
	}
	c.chance = c.features.chance(weights())
	return true
}

// leadOf is how much more relevant a window is than every other, if it is.
func (r *reading) leadOf(w *window) float64 {
	if len(r.windows) < 2 {
		return 0
	}
	return max(w.relevance-r.windows[1].relevance, 0)
}

// onlyElsewhere reports whether another file has a thing that the answer's file lacks. The word is
// then no loose way of speaking, but another subject: "the wifi password at the hotel".
func (r *reading) onlyElsewhere(missing []term) bool {
	return slices.ContainsFunc(r.passages, func(p Passage) bool {
		terms := r.fileScope(p.Path).terms
		return slices.ContainsFunc(missing, func(t term) bool { return slices.Contains(terms, t.Term) })
	})
}

// fileScope is all that the passages have of one file.
func (r *reading) fileScope(path string) scope {
	if s, known := r.files[path]; known {
		return s
	}
	texts := []string{strings.Join(folders(path), " "), fileName(path)}
	for _, p := range r.passages {
		if p.Path == path {
			texts = append(texts, p.Title, p.Heading, p.Text, p.Labelled)
		}
	}
	r.files[path] = scopeOf(texts...)
	return r.files[path]
}

func oneIf(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
