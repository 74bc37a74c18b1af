package lookup

import (
	"context"
	"slices"
	"time"

	"max/tiers/skills/memory/english"
)

const (
	mostNamed    = 2 // articles read for their title
	mostHits     = 3 // articles read from the searches
	mostFruitful = 8 // searches that find something, which are the slow ones
)

// search is the work on one question in one source.
type search struct {
	context.Context // ends when the source has taken too long
	// unhurried is for the models, which may have to load first.
	unhurried context.Context
	question
	shelf *shelf
	now   time.Time
	// byNameOnly leaves the question to the dictionary, unless an article has its subject's name.
	byNameOnly bool
}

// find tries the articles that the question names, then those that a search finds: first their
// infoboxes and openings, and last their text. It is nil if none answers.
func (s search) find() (*Answer, error) {
	splits := s.splits()
	answer, named, err := s.byTitle(splits)
	if answer != nil || err != nil {
		return answer, err
	}
	hits, err := s.hits()
	if err != nil {
		return nil, err
	}
	for _, split := range splits {
		called := slices.DeleteFunc(slices.Clone(hits), func(a *article) bool { return !a.calledBy(split.name) })
		if len(called) != 1 { // of two with one surname, either may be meant
			continue
		}
		if answer := s.about(called[0], split); answer != nil {
			return answer, nil
		}
	}
	if !s.formed || s.byNameOnly {
		return nil, nil
	}
	inFull, err := s.namedInFull()
	if err != nil {
		return nil, err
	}
	for _, a := range slices.Concat(named, inFull) {
		if !slices.ContainsFunc(hits, func(hit *article) bool { return hit.Key == a.Key }) {
			hits = append(hits, a)
		}
	}
	return s.read(s.unhurried, hits, s.now), nil
}

// byTitle also gives the articles that it has read.
func (s search) byTitle(splits []split) (_ *Answer, named []*article, err error) {
	titles := make([]string, len(splits))
	for i, split := range splits {
		titles[i] = s.title(split.name)
	}
	keys, err := s.shelf.Titled(s, titles)
	for i, key := range keys {
		if key == "" || len(named) >= mostNamed && len(splits[i].property) > 0 {
			continue
		}
		a, err := s.shelf.article(s, key)
		if err != nil {
			return nil, nil, err
		}
		if a == nil {
			continue
		}
		if answer := s.about(a, splits[i]); answer != nil {
			return answer, nil, nil
		}
		if !slices.Contains(named, a) {
			named = append(named, a)
		}
	}
	return nil, named, err
}

// namedInFull gives the articles whose titles are two adjoining words of the question.
func (s search) namedInFull() ([]*article, error) {
	var names []string
	for i, first := range s.Words {
		second := s.Words.At(i + 1)
		everyday := english.Known(first.Term) && english.Known(second.Term)
		if mayName(first) && mayName(second) && !first.Owner && !everyday {
			names = append(names, s.title(s.Words[i:i+2]))
		}
	}
	keys, err := s.shelf.Titled(s, names[:min(len(names), mostNames)])
	if err != nil {
		return nil, err
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return key == "" })
	return s.shelf.articles(s, keys[:min(len(keys), mostNamed)])
}

// about answers from the article on the split's name, without reading its text.
func (s search) about(a *article, split split) *Answer {
	answer := a.fact(s.wanted(split.property), s.now)
	whole := len(s.whole) > 0 && split.name[len(split.name)-1] == s.whole[len(s.whole)-1]
	// An opening says where a place is.
	if answer == nil && len(split.property) == 0 && (whole || s.Asks == english.Place) {
		answer = a.opening()
	}
	if answer != nil {
		answer.Citation.Subject = s.title(split.name)
	}
	return answer
}

// hits are the articles that have the most of the keywords. One that has them all may do so by
// chance, so while there is room, those with fewer are added.
func (s search) hits() ([]*article, error) {
	var keys []string
	fruitful := 0
	for _, keywords := range s.searches(s.shelf.tries()) {
		found, err := s.shelf.Search(s, keywords, mostHits)
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			fruitful++
		}
		for _, key := range found {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if len(keys) >= mostHits || fruitful == mostFruitful {
			break
		}
	}
	return s.shelf.articles(s, keys[:min(len(keys), mostHits)])
}
