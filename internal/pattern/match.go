package pattern

import "slices"

const (
	longestTyped = 14      // words in a slot that has a kind
	mostSteps    = 400_000 // for one sentence, so that a long one cannot make matching slow
)

// Kinds says, for each kind of slot, whether a text is one. A slot of any other kind is free text.
type Kinds map[string]func(text string) bool

// Sentence is a text prepared for matching many patterns.
type Sentence struct {
	Text  string
	Words []Word
	kinds Kinds
	fits  map[Capture]bool
	steps int
}

// Capture is the words [From, To) that a slot took.
type Capture struct {
	Slot     string
	From, To int
	Free     bool // it has no kind
}

// NewSentence splits a text into words.
func NewSentence(text string, kinds Kinds) *Sentence {
	return &Sentence{Text: text, Words: Words(text), kinds: kinds, fits: map[Capture]bool{}}
}

// Slice is the original text of the words [from, to).
func (s *Sentence) Slice(from, to int) string {
	if from >= to {
		return ""
	}
	return s.Text[s.Words[from].Start:s.Words[to-1].End]
}

// Match calls found for each way that p fits the words from start on, shortest slots first.
// It need not reach the last word: end is where it stopped. found must copy what it keeps.
func (s *Sentence) Match(p Pattern, start int, found func(end int, captures []Capture)) {
	s.match(p, start, nil, found)
}

// Ends lists where p can stop when it begins at start.
func (s *Sentence) Ends(p Pattern, start int) (ends []int) {
	s.Match(p, start, func(end int, _ []Capture) { ends = append(ends, end) })
	return ends
}

// Has reports whether p fits anywhere in the sentence.
func (s *Sentence) Has(p Pattern) bool {
	for i := range s.Words {
		if len(s.Ends(p, i)) > 0 {
			return true
		}
	}
	return false
}

// Is reports whether p fits the whole sentence.
func (s *Sentence) Is(p Pattern) bool { return slices.Contains(s.Ends(p, 0), len(s.Words)) }

// Slots fits p to the whole sentence, in the way that leaves the least text to its slots.
func (s *Sentence) Slots(p Pattern) (slots map[string]string, ok bool) {
	least := len(s.Words) + 1
	s.Match(p, 0, func(end int, captures []Capture) {
		found, taken := map[string]string{}, 0
		for _, c := range captures {
			found[c.Slot], taken = s.Slice(c.From, c.To), taken+c.To-c.From
		}
		if end == len(s.Words) && taken < least {
			slots, least = found, taken
		}
	})
	return slots, slots != nil
}

// Begins reports whether the pattern fits the start of the sentence.
func (s *Sentence) Begins(p Pattern) bool { return len(s.Ends(p, 0)) > 0 }

func (s *Sentence) match(p Pattern, at int, captures []Capture, found func(int, []Capture)) {
	for ; len(p) > 0 && p[0].word != ""; p, at = p[1:], at+1 {
		if at >= len(s.Words) || s.Words[at].Text != p[0].word {
			return
		}
	}
	if len(p) == 0 {
		found(at, captures)
		return
	}
	for _, choice := range p[0].choices {
		s.match(choice, at, captures, func(at int, captures []Capture) { s.match(p[1:], at, captures, found) })
	}
	if p[0].slot == "" {
		return
	}
	last, free := len(s.Words), s.kinds[p[0].kind] == nil
	if !free {
		last = min(last, at+longestTyped)
	}
	for to := at + 1; to <= last && s.steps < mostSteps; to++ {
		if s.steps++; free || s.fit(p[0].kind, at, to) {
			s.match(p[1:], to, append(captures, Capture{p[0].slot, at, to, free}), found)
		}
	}
}

func (s *Sentence) fit(kind string, from, to int) bool {
	key := Capture{Slot: kind, From: from, To: to}
	fits, known := s.fits[key]
	if !known {
		s.steps += 100
		fits = s.kinds[kind](s.Slice(from, to))
		s.fits[key] = fits
	}
	return fits
}
