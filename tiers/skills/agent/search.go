package agent

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"max/retrieval/document"
	"max/retrieval/keyword"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/note"
)

const (
	mostFindings   = 12
	mostPassages   = 3
	longestFinding = 400 // bytes
	mostCompared   = 300 // texts, by meaning
	alike          = 0.35
)

type finding struct {
	text  string
	terms []string
	score float64
}

// search ranks notes, facts and passages together: by their words, or failing those by meaning.
func (u use) search(a arguments) (skill.Answer, error) {
	query := clip(a.Query, longestFinding)
	all, err := u.candidates(query)
	if err != nil {
		return skill.Answer{}, err
	}
	// What is asked about a person is in no text that lacks the name.
	for i, word := range strings.Fields(u.Goal) {
		if name := keyword.Terms(word); i > 0 && unicode.IsUpper([]rune(word)[0]) && len(name) == 1 && slices.Contains(keyword.Terms(query), name[0]) {
			all = slices.DeleteFunc(all, func(f finding) bool { return !slices.Contains(f.terms, name[0]) })
			break
		}
	}
	best := weigh(all, keyword.QueryTerms(query))
	if best > 0 {
		all = slices.DeleteFunc(all, func(f finding) bool { return f.score < best/4 })
	} else {
		likeness := u.likenessTo(query)
		all = all[:min(len(all), mostCompared)]
		for i := 0; i < len(all) && u.ctx.Err() == nil; i++ {
			all[i].score = likeness(all[i].text)
		}
		all = slices.DeleteFunc(all, func(f finding) bool { return f.score < alike })
	}
	slices.SortStableFunc(all, func(x, y finding) int { return cmp.Compare(y.score, x.score) })
	var lines []string
	for _, f := range all[:min(len(all), mostFindings)] {
		lines = append(lines, f.text)
	}
	if len(all) > mostFindings {
		lines = append(lines, fmt.Sprintf("(and %d more; search more narrowly)", len(all)-mostFindings))
	}
	return skill.Answer{Reply: bullets(lines)}, u.ctx.Err()
}

// weigh scores each text by the rarity of the terms that it has, and returns the best score.
func weigh(all []finding, terms []string) (best float64) {
	for _, term := range terms {
		var holders []int
		for i, f := range all {
			if slices.Contains(f.terms, term) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			all[i].score += math.Log(1 + float64(len(all))/float64(len(holders)))
			best = max(best, all[i].score)
		}
	}
	return best
}

func (u use) candidates(query string) (all []finding, err error) {
	wanted := keyword.QueryTerms(query)
	add := func(label, text string, written time.Time) {
		if sentences := document.Sentences(text); len(text) > longestFinding {
			first := slices.IndexFunc(sentences, func(sentence string) bool {
				return slices.ContainsFunc(keyword.Terms(sentence), func(term string) bool { return slices.Contains(wanted, term) })
			})
			text = strings.Join(sentences[max(0, first):], " ")
		}
		text, _ = english.Dated(clip(strings.Join(strings.Fields(text), " "), longestFinding), written, time.Now(), false)
		all = append(all, finding{text: label + text, terms: keyword.Terms(label + text)})
	}
	for _, n := range slices.Backward(note.All(u.Log)) {
		add("", n.Text, n.At)
	}
	facts, err := u.Memory.Facts(u.ctx, "", false)
	for _, f := range slices.Backward(facts) {
		add("", strings.TrimSpace(f.Question+" "+f.Statement), f.From)
	}
	if err != nil || u.Library == nil {
		return all, err
	}
	hits, err := u.Library.Search(u.ctx, query, mostPassages)
	for _, h := range hits {
		add(filepath.Base(h.Path)+": ", h.Text, h.Date)
	}
	return all, err
}
