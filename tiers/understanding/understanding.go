// Package understanding decides once, among all that MAX can do, what a sentence asks for. Each
// source of evidence gives its reading with a confidence, and the highest wins, so no skill can
// claim a sentence by being asked first. Where it is unsure, it has the person asked.
package understanding

import (
	"context"
	"maps"
	"sync"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/dialogue"
	"max/tiers/understanding/classify"
)

// Confidence ranks the readings of one sentence.
type Confidence float64

// How far each kind of evidence is trusted.
const (
	Certain   Confidence = 1    // a phrasing that explains every word, or a wording that the person taught
	Urgent    Confidence = 0.99 // the most that a Recognizer may claim
	compound  Confidence = 0.97 // several phrasings, joined by "and"
	phrased   Confidence = 0.95 // a phrasing with free text in it
	Awaited   Confidence = 0.93 // the answer to a question that takes any words
	guessed   Confidence = 0.92 // times the classifier's probability
	Hinted    Confidence = 0.90 // a phrasing that is mostly free text, or other evidence as strong
	misheard  Confidence = 0.89 // a phrasing that the recogniser finds about as likely as its own words
	maybeSaid Confidence = 0.45 // one that it finds much less likely
)

// Unclear is the class of a sentence that nothing else fits.
const Unclear = "unclear"

// NotFollowed is the reply to one that seemed to ask for something.
const NotFollowed = "Sorry, I didn't follow, so I changed nothing. Could you put it another way?"

// Ending says whether more words could follow, which sets how long a pause ends the turn.
type Ending int

// The kinds of ending.
const (
	Open       Ending = iota // could go on: a duration, items, free text
	Closed                   // nothing could follow: "what time is it"
	Unfinished               // must go on: "remind me to"
)

// Request is a sentence in its setting.
type Request struct {
	Sentence
	Now      time.Time
	Dialogue dialogue.State
	// Doubt says how much less likely than its own words the recogniser finds another wording of the
	// same sound, in nats: 0 or less is as likely. Each call costs about 10 ms. Nil when typed.
	Doubt func(wording string) float64
}

// Meaning is what a sentence is taken for. The zero Meaning is nothing.
type Meaning struct {
	Readings   []Reading // several for "set a timer and add milk to the list"
	Class      string    // of the first
	Confidence Confidence
	Ending     Ending
	// Guessed says that only the classifier speaks for it.
	Guessed bool
	// Heard is the likelier wording that was taken in place of the recogniser's, if any.
	Heard string
}

// Classifier is the learned part: classify.Model.
type Classifier interface {
	Classify(text, after string) (classify.Guess, error)
}

// Understanding holds every skill's grammar.
type Understanding struct {
	log        *audit.Log
	registry   *actions.Registry
	classifier Classifier

	grammars  []Grammar
	readers   map[string]Reader
	closed    map[string]bool
	help      map[string]Help // by family
	kinds     pattern.Kinds
	phrasings []phrasing
	expected  func() expectations
	lastWords func() map[uint32]usage
}

// New reads the grammars, whose actions must be in the registry. While the classifier is nil or
// fails, sentences are understood by their phrasings alone.
func New(
	log *audit.Log, registry *actions.Registry, classifier Classifier, grammars []Grammar,
) (*Understanding, error) {
	u := &Understanding{
		log:        log,
		registry:   registry,
		classifier: classifier,
		grammars:   grammars,
		readers:    map[string]Reader{},
		closed:     map[string]bool{},
		help:       map[string]Help{},
		kinds:      maps.Clone(commonKinds),
	}
	u.expected = sync.OnceValue(u.expectations)
	u.lastWords = sync.OnceValue(u.countLastWords)
	for _, g := range grammars {
		maps.Copy(u.readers, g.Readers)
		maps.Copy(u.kinds, g.Kinds)
		for _, class := range g.Closed {
			u.closed[class] = true
		}
		for _, h := range g.Help {
			u.help[h.Family] = h
		}
	}
	for _, g := range grammars {
		phrasings, err := u.readPhrasings(g.Data)
		if err != nil {
			return nil, err
		}
		u.phrasings = append(u.phrasings, phrasings...)
		if g.Bind != nil {
			g.Bind(u)
		}
	}
	return u, nil
}

// Warm loads what the first sentence that matches no phrasing would wait for.
func (u *Understanding) Warm() {
	u.expected()
	u.lastWords()
	newGuesses(u.classifier).of("hello", "")
}

// Understand gives the best reading of a request. It changes nothing and calls no language model.
func (u *Understanding) Understand(ctx context.Context, r Request) Meaning {
	in := u.input(ctx, r)
	meaning := u.best(in)
	if mended, ok := u.withNamesMended(in, meaning); ok {
		meaning = mended
	}
	meaning = u.reviewed(in, meaning)
	if meaning.Ending == Open && endsInTheAir(u.sentence(in)) {
		meaning.Ending = Unfinished
	}
	return meaning
}

// ReadAs reads a request whose class is settled. It is nil if the words make no sense as that class.
func (u *Understanding) ReadAs(ctx context.Context, r Request, class string) *Reading {
	return u.readTagged(u.input(ctx, r), class)
}

func (u *Understanding) input(ctx context.Context, r Request) Input {
	return Input{
		Context:  ctx,
		Sentence: r.Sentence,
		Now:      r.Now,
		Dialogue: r.Dialogue,
		Topic:    r.Dialogue.Last(),
		Doubt:    r.Doubt,
		guesses:  newGuesses(u.classifier),
	}
}

// best weighs the evidence. A source is skipped once it could not beat the best so far.
func (u *Understanding) best(in Input) (best Meaning) {
	for _, source := range []struct {
		atMost Confidence
		read   func(Input) Meaning
	}{
		{Certain, u.corrected},
		{Certain, u.taught},
		{Certain, u.phrasedOrCompleted},
		{Urgent, u.recognized},
		{compound, u.exactParts},
		{plainlyParted, u.evidentParts},
		{phrased, u.howTo},
		{Awaited, u.mixedParts},
		{guessed, u.guessed},
		{misheard, u.reheard},
	} {
		if best.Confidence < source.atMost {
			best = better(best, source.read(in))
		}
	}
	if len(best.Readings) == 0 {
		return single(u.read(in, Unclear), 0)
	}
	return best
}

// phrasedOrCompleted lets a skill take over an exact phrasing whose missing detail it can look up.
func (u *Understanding) phrasedOrCompleted(in Input) Meaning {
	meaning := u.phrased(in)
	in.Class = meaning.Class
	for _, g := range u.grammars {
		if g.Complete == nil || meaning.Confidence < Certain {
			continue
		}
		if reading := g.Complete(in); reading != nil {
			return single(reading, Certain)
		}
	}
	return meaning
}

func (u *Understanding) recognized(in Input) (best Meaning) {
	for _, g := range u.grammars {
		for _, recognize := range g.Recognizers {
			reading, confidence := recognize(in)
			best = better(best, single(reading, min(confidence, Urgent)))
		}
	}
	return best
}

func better(a, b Meaning) Meaning {
	if len(b.Readings) > 0 && b.Confidence > a.Confidence {
		return b
	}
	return a
}

func single(reading *Reading, confidence Confidence) Meaning {
	if reading == nil {
		return Meaning{}
	}
	if reading.class == "" {
		reading.class = reading.Call.Action
	}
	return Meaning{Readings: reading.each(), Class: reading.class, Confidence: confidence}
}

func (u *Understanding) sentence(in Input) *pattern.Sentence {
	return pattern.NewSentence(in.Said, u.kinds)
}

// changes reports whether a reading's action is one that may change something.
func (u *Understanding) changes(r Reading) bool {
	action := u.registry.Get(r.Call.Action)
	return action != nil && action.Risk != actions.Read
}
