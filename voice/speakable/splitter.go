package speakable

import (
	"regexp"
	"strings"
	"unicode"
)

// Clause is a stretch of a reply that is synthesised in one piece.
type Clause struct {
	Written string // as written, without markup or surrounding space
	Spoken  string // never empty
}

// Splitter cuts a streaming reply into clauses as early as is safe. The first
// is a few words long, as nothing is heard until it has been synthesised; later
// ones grow with the speech already queued. However the reply is chunked, the
// words spoken are those of Text. The zero value is ready.
type Splitter struct {
	// Hurry says that the speaker is about to fall silent, so no clause waits for a better end.
	Hurry bool

	plain    plain
	start    int // the first word not yet released
	released int
}

const (
	firstWords   = 4  // a first clause without punctuation is about this long
	fewestWords  = 3  // and one cut in a hurry at least this long
	longestWords = 24 // and no clause aims to be longer than this
	slackWords   = 2  // how far past its aim a clause waits for a natural boundary
)

// Write takes the next piece of the reply and returns the clauses it completes.
func (s *Splitter) Write(chunk string) []Clause {
	s.plain.write(chunk)
	return s.release(false)
}

// Held is the number of whole words that are in no clause yet.
func (s *Splitter) Held() int { return len(s.plain.words) - s.start }

// Flush returns what remains and readies the splitter for another reply.
func (s *Splitter) Flush() []Clause {
	s.plain.close()
	clauses := s.release(true)
	*s = Splitter{}
	return clauses
}

func (s *Splitter) release(final bool) []Clause {
	var clauses []Clause
	for s.start < len(s.plain.words) {
		n := s.clauseLength()
		if n == 0 && !final {
			break
		}
		if n == 0 {
			n = len(s.plain.words) - s.start
		}
		end := s.start + n
		if spoken := say(s.plain.words, s.start, end); spoken != "" {
			clauses = append(clauses, Clause{strings.Join(s.plain.words[s.start:end], " "), spoken})
			s.released += n
		}
		s.start = end
	}
	return clauses
}

// clauseLength is the number of words to release now, or 0 to wait.
func (s *Splitter) clauseLength() int {
	words := s.plain.words[s.start:]
	aim := min(firstWords+s.released, longestWords)
	limit := aim + slackWords
	// Punctuation is the best place, and worth a word more when it is already here.
	for n := 1; n <= min(len(words), limit+1); n++ {
		if pauses(words, n) && (n > min(s.released/2, 5) || strings.IndexByte(".!?", finalMark(words[n-1])) >= 0) {
			return n
		}
	}
	if len(words) <= limit && finalMark(s.plain.partial.String()) != 0 {
		return 0
	}
	for n := aim; n <= min(len(words)-1, limit); n++ {
		if opensPhrase(words, n) {
			return n
		}
	}
	if len(words) <= limit {
		return s.hurried(words)
	}
	if opensPhrase(words, aim-1) {
		return aim - 1
	}
	for n := limit; n < len(words); n++ {
		if pauses(words, n) || opensPhrase(words, n) || betweenOrdinaryWords(words, n) {
			return n
		}
	}
	return s.hurried(words)
}

func betweenOrdinaryWords(words []string, n int) bool {
	return ordinary(words[n-1]) && !leaning[strings.ToLower(words[n-1])] && ordinary(words[n])
}

// hurried cuts at the last place that changes no reading, natural or not. A number takes a model
// many tokens, so its first digit is enough to cut before it, and with its unit it is a clause.
func (s *Splitter) hurried(words []string) int {
	n, next := len(words), s.plain.partial.String()
	if !s.Hurry || n < fewestWords && (n < 2 || !strings.ContainsFunc(words[0], unicode.IsDigit)) {
		return 0
	}
	switch {
	case closesAside.MatchString(words[n-1]):
		return n
	case strings.HasPrefix(next, "(") && endsWith(words[n-1], unicode.IsLower) && len(words[n-1]) > 3:
		return n
	case startsWith(next, unicode.IsDigit) && loose(words, n) && startsWith(words[n-1], unicode.IsLower):
		return n
	case n > fewestWords && (opensPhrase(words, n-1) || loose(words, n-1) && ordinary(words[n-1])):
		return n - 1
	}
	return 0
}

// loose reports whether the word before words[n] can end a clause in a hurry.
func loose(words []string, n int) bool {
	last := strings.ToLower(words[n-1])
	return !leaning[last] && ordinary(words[n-2]) && (ordinary(words[n-1]) || openers[last])
}

var (
	initials    = regexp.MustCompile(`(?:^|[^\pL\pN'’])\pL\.$|\d[aApP]\.$`)
	closesAside = regexp.MustCompile(`\p{Ll}{4}\)$`)
	yearStart   = regexp.MustCompile(`^\d{4}`)
	dateWord    = regexp.MustCompile(`(?i)(?:\d|\d(?:st|nd|rd|th)|` + monthPattern + `),$`)
)

// pauses reports whether punctuation allows a cut before words[n], which may not have arrived.
func pauses(words []string, n int) bool {
	last := words[n-1]
	known := n < len(words)
	switch mark := finalMark(last); {
	case mark == ',' && dateWord.MatchString(last):
		return known && !yearStart.MatchString(words[n])
	case mark != '.':
		return mark != 0
	}
	stem := strings.ToLower(strings.TrimSuffix(last[strings.LastIndexFunc(last, func(r rune) bool {
		return r != '.' && !unicode.IsLetter(r)
	})+1:], "."))
	_, title := titles[stem]
	_, short := abbreviations[stem]
	abbreviated := short || initials.MatchString(last) || stem == "no" || stem == "st"
	if title || abbreviated || units[stem] != "" || shortMonth(stem) {
		// The full stop may be the abbreviation's own: only the next word can tell.
		return known && !title && startsSentence(words[n])
	}
	return true
}

func startsSentence(word string) bool {
	w := strings.ToLower(strings.TrimRight(word, ",.;:!?"))
	w, _, _ = strings.Cut(strings.ReplaceAll(w, "’", "'"), "'")
	return startsWith(word, unicode.IsUpper) && (leaning[w] || openers[w] || starters[w]) && !initials.MatchString(word)
}

func opensPhrase(words []string, n int) bool {
	last := strings.ToLower(words[n-1])
	_, title := titles[strings.TrimSuffix(last, ".")]
	needsNext := leaning[last] || openers[last] || starters[last] || title
	return openers[words[n]] && !needsNext && endsWith(last, alphanumeric)
}

// ordinary words take no part in a reading, so a cut between two of them is safe.
func ordinary(word string) bool {
	w := strings.ToLower(word)
	_, title := titles[w]
	return wordPattern.FindString(word) == word && !openers[w] && !title && units[w] == "" && !numeral.MatchString(word)
}

var numeral = regexp.MustCompile(`^(?:[IVX]+|(?i:sq|cu|fl))$`)

func set(words string) map[string]bool {
	m := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		m[w] = true
	}
	return m
}

var (
	// A phrase begins with an opener, so a breath before one sounds natural.
	openers = set(`and but or so yet because since although though while when whenever where whereas
		which who whose that if unless until as than to for from with without within in into on onto at by
		about above below after before during through between among under over across against around along
		toward towards like due using including is are was were has have had can could will would should
		might must does did means makes causes appears looks seems uses contains comes becomes happens
		occurs refers`)
	// These lean on the word after them.
	leaning = set(`a an the of my your his her its our their this these those
		some any each every no not very more most such also just only both`)
	starters = set(`i you he she it we they there here then now what how why please however say do shall let`)
)
