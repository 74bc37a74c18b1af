// Package english reads statements and questions with a light grammar and a small lexicon, as
// people type them and as a recogniser writes them: without capitals or apostrophes.
package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	snowball "github.com/blevesearch/snowballstem/english"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/unicode/norm"

	"max/internal/phrase"
)

// Word is a word of a text, or a fixed phrase such as "mother in law".
type Word struct {
	phrase.Span
	Low     string // lower case, without a possessive ending
	Term    string // its stem; empty for a function word
	Owner   bool   // written with a possessive ending
	Capital bool   // capitalised, and not the first word
	Pause   bool   // a comma or the like follows
	Verb    bool   // set by the readers of statements and questions
	Counted bool   // in a question, it follows "how many"
	Sought  bool   // in a question, it names the sort of thing asked for: "which film"

	written string
}

// Words is a text, word by word. Reading past either end gives the empty word.
type Words []Word

// At returns word i.
func (ws Words) At(i int) Word {
	if i < 0 || i >= len(ws) {
		return Word{}
	}
	return ws[i]
}

// Terms returns the stems of the content words, in order.
func (ws Words) Terms() []string {
	var terms []string
	for _, w := range ws {
		if w.Term != "" {
			terms = append(terms, w.Term)
		}
	}
	return terms
}

// Key is the same for phrases that differ only in order, function words or choice of synonym.
func (ws Words) Key() string { return Key(ws.Terms()) }

// Key is Words.Key for terms.
func Key(terms []string) string {
	var keys []string
	for _, term := range terms {
		if !Is(term, "current") {
			keys = append(keys, Usual(term))
		}
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), " ")
}

// In returns the part of the text that the words came from.
func (ws Words) In(text string) string {
	if len(ws) == 0 {
		return ""
	}
	return text[ws[0].Start:ws[len(ws)-1].End]
}

// Has reports whether any word is in the class.
func (ws Words) Has(class string) bool {
	return slices.ContainsFunc(ws, func(w Word) bool { return w.Is(class) })
}

// Self reports whether the words mention the person who said them. "The US" does not.
func (ws Words) Self() bool {
	return ws.Any(func(w Word) bool { return selves[w.Low] && !strings.HasPrefix(w.written, "US") })
}

// HasName reports whether the words have every part of a name.
func (ws Words) HasName(name Words) bool {
	parts, terms := name.Terms(), ws.Terms()
	absent := func(part string) bool { return !slices.Contains(terms, part) }
	return len(parts) > 0 && !slices.ContainsFunc(parts, absent)
}

// Preposition reports whether the word is one.
func (w Word) Preposition() bool { return prepositions[w.Low] }

// Among reports whether the word is one of several, which are given with spaces between them.
func (w Word) Among(words string) bool { return oneOf(w.Low, words) }

func oneOf(word, words string) bool {
	for one := range strings.FieldsSeq(words) {
		if one == word {
			return true
		}
	}
	return false
}

// Plural reports whether the word ends as a plural does, or as a possessive without its apostrophe.
func (w Word) Plural() bool { return endsIn(w.Low, "s") }

func endsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// Without returns a copy that lacks the words that pass a test.
func (ws Words) Without(drop func(Word) bool) Words { return slices.DeleteFunc(slices.Clone(ws), drop) }

// Any reports whether a word passes a test.
func (ws Words) Any(test func(Word) bool) bool { return slices.ContainsFunc(ws, test) }

// index finds the first word that is among those given, or gives -1.
func (ws Words) index(words string) int {
	return slices.IndexFunc(ws, func(w Word) bool { return w.Among(words) })
}

func (ws Words) any(s set) bool {
	return slices.ContainsFunc(ws, func(w Word) bool { return s[w.Low] })
}

func (ws Words) low(i int) string { return ws.At(i).Low }

// Is reports whether the word is in a class of the lexicon.
func (w Word) Is(class string) bool { return Is(w.Term, class) }

// Numeric reports whether the word is or holds a number.
func (w Word) Numeric() bool { return strings.ContainsFunc(w.Term, unicode.IsDigit) }

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}

const (
	copulaWords     = "am is are was were be been being "
	auxiliaryWords  = copulaWords + "do does did has have had will would can could should shall must might "
	determinerWords = "the a an my our your his her their its this that these those some any each every another both "
	placeWords      = `in on at under underneath beneath below above behind beside near by inside outside with between
		opposite across over around atop next_to `
	prepositionWords = placeWords + `to of for from into onto about as until till since during through before after
		up down off out per via within along against `
	questionWords = "what where when who whom whose which why how "
	adverbWords   = `not no never also too now still just really very actually always usually normally typically
		generally often sometimes currently already only ever again anymore exactly probably maybe perhaps definitely
		absolutely quite recently mostly both all no_longer these_days nowadays `
	selfWords = "i me my mine myself we us our ours ourselves "
)

var (
	copulas      = setOf(copulaWords)
	auxiliaries  = setOf(auxiliaryWords)
	determiners  = setOf(determinerWords)
	places       = setOf(placeWords)
	prepositions = setOf(prepositionWords)
	questioners  = setOf(questionWords)
	adverbs      = setOf(adverbWords)
	selves       = setOf(selfWords)
	negations    = setOf("not never no no_longer")
	titles       = setOf("dr mr mrs ms miss mister prof")
	pointers     = setOf("it he she they them him there here this that these those")
	conjunctions = setOf("and or but so because if than then while though although whether")
	functional   = setOf(auxiliaryWords + determinerWords + prepositionWords + questionWords + adverbWords + selfWords +
		`you yours it he she they them him hers there here and or but so because if than then while though although
		whether please ok okay oh um uh yes yeah hey dr mr mrs ms mister prof s much many such other else used_to
		supposed meant`)

	wordPattern = regexp.MustCompile(`[$€£#]?[\pL\pN][\pL\pN\pM]*` +
		`(?:(?:['’.@_/+&]|\b-\b)[\pL\pN]+|[:,]\d+)*(?:%|['’]\B)?`)
	possessive = regexp.MustCompile(`['’]s?$`)
)

// Split cuts a text into words.
func Split(text string) Words {
	var ws Words
	for _, m := range wordPattern.FindAllStringIndex(text, -1) {
		parts := []string{text[m[0]:m[1]]}
		if !strings.ContainsAny(parts[0], "@.") && !strings.ContainsFunc(parts[0], unicode.IsDigit) {
			parts = strings.Split(strings.ReplaceAll(parts[0], "/", "-"), "-")
		}
		start := m[0]
		for _, part := range parts {
			span := phrase.Span{Start: start, End: start + len(part)}
			w := Word{Span: span, Low: strings.ToLower(part), written: part}
			if strings.ContainsAny(part, "'’") {
				bare := possessive.ReplaceAllString(w.Low, "")
				w.Low, w.Owner = bare, bare != w.Low
			}
			w.Capital = len(ws) > 0 && capital(part) && w.Low != "i"
			w.Pause = w.End < len(text) && strings.ContainsRune(",;:!?", rune(text[w.End]))
			ws, start = append(ws, w), w.End+1
		}
	}
	ws = joinPhrases(ws)
	for i := range ws {
		ws[i].Term = termOf(ws, i)
	}
	return ws
}

func joinPhrases(ws Words) Words {
	joined := ws[:0]
	for i := 0; i < len(ws); i++ {
		w := ws[i]
		for _, parts := range lexicon().phrases[w.Low] {
			end := min(i+len(parts), len(ws))
			if slices.EqualFunc(ws[i:end], parts, func(w Word, part string) bool { return w.Low == part }) {
				last := ws[end-1]
				w.Low, w.End, w.Owner, w.Pause, i = strings.Join(parts, "_"), last.End, last.Owner, last.Pause, end-1
				break
			}
		}
		joined = append(joined, w)
	}
	return joined
}

func termOf(ws Words, i int) string {
	w, before := ws[i], ws.At(i-1)
	last := i == len(ws)-1
	owned := before.Owner || before.Among("my our the")
	whereFrom := last && ws.low(0) == "where" && ws[:i].any(copulas)
	beforeName := i > 1 && !last && !functional[ws.low(i+1)]
	switch {
	case w.Low == "will" && (owned || w.Capital), w.Low == "us" && owned:
		return w.Low
	case w.Low == "am" && before.Numeric(), w.Low == "a" && w.Capital:
		return w.Low
	case w.Low == "from" && (copulas[before.Low] || before.Low == "originally" || whereFrom):
		return "hometown"
	case w.Low == "do" && ws.low(0) == "what" && i > 2 && last && ws[1].Among("does do"):
		return "job"
	case functional[w.Low]:
		return ""
	case w.Low == "doctor" && (copulas[before.Low] || before.Among("with see")) && beforeName:
		return "" // a title
	}
	return Stem(w.Low)
}

// Stem returns the term of a word in lower case. A number gives its digits.
func Stem(word string) string {
	term, known := stems.Get(word)
	if !known {
		word = strings.Clone(word) // or the cache would keep the whole text
		term = stem(word)
		stems.Add(word, term)
	}
	return term
}

var stems, _ = lru.New[string, string](5000) // it fails only for a size below one

func stem(word string) string {
	word = withoutAccents(word)
	if base, ok := irregular[word]; ok {
		word = base
	}
	if digits, ok := numberWords[word]; ok {
		return digits
	}
	if word == "" || unicode.IsDigit(rune(word[0])) {
		return word
	}
	if unstemmed[word] {
		return word
	}
	env := snowballstem.NewEnv(word)
	snowball.Stem(env)
	return env.Current()
}

// withoutAccents lets "Zoe" find "Zoë".
func withoutAccents(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

// The stemmer would make each of these the same as an unrelated word.
var unstemmed = setOf(`evening university organic news locker glasses called accountant tired wedding building
	dressing savings mobile`)

var numberWords = func() map[string]string {
	digits := map[string]string{}
	for w := range strings.FieldsSeq(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
		hundred thousand million first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth`) {
		for _, n := range phrase.Numbers("the " + w) {
			if digits[w] = strconv.Itoa(int(n.Value)); n.Ordinal {
				digits[w] += w[len(w)-2:]
			}
		}
	}
	return digits
}()

// irregular maps an inflected form to its base.
var irregular = pairs(`
	went:go goes:go gone:go kept:keep left:leave took:take taken:take gave:give given:give got:get gotten:get
	bought:buy sold:sell paid:pay made:make met:meet drove:drive driven:drive ate:eat eaten:eat drank:drink
	wore:wear worn:wear spoke:speak spoken:speak taught:teach grew:grow grown:grow flew:fly flown:fly ran:run
	came:come began:begin begun:begin hid:hide hidden:hide lent:lend sent:send spent:spend built:build wrote:write
	written:write saw:see seen:see told:tell said:say brought:bring slept:sleep woke:wake swam:swim sang:sing
	rode:ride hung:hang stuck:stick won:win lost:lose broke:break broken:break chose:choose found:find held:hold
	led:lead became:become fed:feed sat:sit knew:know known:know thought:think felt:feel fell:fall fought:fight
	children:child childrens:child mens:man womens:woman people:person men:man women:woman feet:foot teeth:tooth
	wives:wife knives:knife shelves:shelf mice:mouse`)

func pairs(list string) map[string]string {
	m := map[string]string{}
	for pair := range strings.FieldsSeq(list) {
		from, to, _ := strings.Cut(pair, ":")
		m[from] = strings.ReplaceAll(to, "_", " ")
	}
	return m
}

var (
	contractions = pairs(`
		im:I_am ive:I_have i'd:I_would i'll:I_will we're:we_are weve:we_have we'll:we_will we'd:we_would youre:you_are
		youve:you_have theyre:they_are theyve:they_have hes:he_is shes:she_is it's:it_is thats:that_is theres:there_is
		whats:what_is wheres:where_is whens:when_is whos:who_is hows:how_is whatre:what_are whered:where_did
		whatd:what_did howd:how_did dont:do_not doesnt:does_not didnt:did_not isnt:is_not arent:are_not wasnt:was_not
		werent:were_not cant:can_not cannot:can_not wont:will_not havent:have_not hasnt:has_not couldnt:could_not
		shouldnt:should_not wouldnt:would_not mustnt:must_not`)
	weAre = regexp.MustCompile(`(?i)^((?:remember|.* that|.+ when|.+ while|.+ if|.* know) )?` +
		`were (\w+ing|out|on|in|at|with|away|off)\b`)
	contracted = regexp.MustCompile(`\S+`)
)

// Expand writes contractions in full, with or without their apostrophes, and evens out spaces.
func Expand(text string) string {
	text = weAre.ReplaceAllString(strings.Join(strings.Fields(text), " "), "${1}we are $2")
	return contracted.ReplaceAllStringFunc(text, func(word string) string {
		bare := strings.TrimRight(word, ",.?!")
		low := strings.ReplaceAll(strings.ToLower(bare), "’", "'")
		full, ok := contractions[low]
		if !ok {
			full, ok = contractions[strings.ReplaceAll(low, "'", "")]
		}
		if !ok {
			return word
		}
		return full + word[len(bare):]
	})
}

func capital(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}

// Join writes words as a text, for when they come from more than one.
func (ws Words) Join() string {
	parts := make([]string, len(ws))
	for i, w := range ws {
		if parts[i] = strings.ReplaceAll(w.Low, "_", " "); w.Owner {
			parts[i] += "'s"
		}
	}
	return strings.Join(parts, " ")
}

// Name writes somebody's name with capitals, and without a title or a possessive ending.
func Name(ws Words) string {
	var parts []string
	for _, w := range ws {
		if first, size := utf8.DecodeRuneInString(w.Low); w.Term != "" {
			parts = append(parts, string(unicode.ToUpper(first))+w.Low[size:])
		}
	}
	return strings.Join(parts, " ")
}
