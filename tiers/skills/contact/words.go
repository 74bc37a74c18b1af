package contact

import (
	"slices"
	"strings"
	"unicode"

	"max/internal/pattern"
	"max/providers/mail"
	"max/tiers/understanding"
)

// PersonKind is the kind of Ref that "she" can mean. Its id is a contact's, or an email address.
const PersonKind = "person"

var (
	notOfNames = strings.Fields(`the my our a mr mrs ms miss dr s`)
	sameWords  = map[string]string{
		"mum": "mom", "mummy": "mom", "mommy": "mom", "mother": "mom", "mam": "mom", "daddy": "dad", "father": "dad",
	}
	pronoun = pattern.Must(`he|him|his|she|her|hers|they|them|their|[the|that|this] (sender|sender's|person|person's)`)
)

// NameWords are the words that tell a name from others, without case, accents or titles.
func NameWords(name string) (words []string) {
	gap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, word := range strings.FieldsFunc(pattern.Folded(name), gap) {
		if same, has := sameWords[word]; has {
			word = same
		}
		if !slices.Contains(notOfNames, word) {
			words = append(words, word)
		}
	}
	return words
}

// Among reports whether there are words, and all of them are in a name.
func Among(words, name []string) bool {
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(name, word) })
}

var spokenSigns = map[string]string{
	"at": "@", "dot": ".", "period": ".", "dash": "-", "hyphen": "-", "underscore": "_", "plus": "+",
}

// SpokenAddress reads an email address as it is typed, or as it is said: "kim at example dot org".
func SpokenAddress(text string) (address string, ok bool) {
	words := strings.Fields(strings.Trim(text, ` .,!?<>"`))
	for len(words) > 1 && slices.Contains([]string{"it's", "its", "it", "is"}, strings.ToLower(words[0])) {
		words = words[1:]
	}
	joins := true // two words that no sign joins are no address, unless they spell it
	for _, word := range words {
		sign, isSign := spokenSigns[strings.ToLower(word)]
		short := len(word) == 1 || strings.Trim(word, "0123456789") == ""
		switch {
		case isSign:
			address += sign
		case !joins && !short:
			return "", false
		case len(words) > 1:
			address += strings.ToLower(word)
		default:
			address = word
		}
		joins = isSign || short
	}
	_, domain, _ := strings.Cut(address, "@")
	return address, strings.Contains(domain, ".") && mail.ValidAddress(address)
}

var spokenDigits = strings.Fields(`zero one two three four five six seven eight nine`)

// spokenNumber reads a telephone number in figures or in words.
func spokenNumber(text string) (number string, ok bool) {
	const fewest, most = 3, 17 // digits
	for word := range strings.FieldsSeq(strings.ToLower(strings.Trim(text, " .,!?"))) {
		switch digit := slices.Index(spokenDigits, strings.TrimSuffix(word, ",")); {
		case digit >= 0:
			number += string(rune('0' + digit))
		case word == "oh":
			number += "0"
		case word == "plus":
			number += "+"
		case strings.Trim(word, "0123456789+-().") == "":
			number += " " + word
		default:
			return "", false
		}
	}
	digits := len(digitsOf(number))
	return strings.TrimSpace(number), digits >= fewest && digits <= most
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
}

// sameNumber allows one of them a country code in place of the other's leading zero.
func sameNumber(a, b string) bool {
	const fewest = 7
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return a == b || min(len(a), len(b)) >= fewest && (strings.HasSuffix(a, b) || strings.HasSuffix(b, a))
}

// ToListener turns the person's "my boss" into "your boss".
func ToListener(name string) string {
	if first, rest, more := strings.Cut(name, " "); more && strings.EqualFold(first, "my") {
		return "your " + rest
	}
	return name
}

// Bare is a name without the ending of "Noor's".
func Bare(name string) string {
	for _, ending := range []string{"'s", "’s", "'", "’"} {
		name = strings.TrimSuffix(name, ending)
	}
	return name
}

// IsPronoun reports whether a name only points at somebody who was spoken of.
func IsPronoun(name string) bool { return pattern.NewSentence(name, nil).Is(pronoun) }

// SpokenOf is the one person whom the last reply was about, or empty.
func SpokenOf(in understanding.Input) string {
	if people := in.Topic.IDs(PersonKind); len(people) == 1 {
		return people[0]
	}
	return ""
}

var determiner = pattern.Must(`my|our|the`)

// Determined gives a tagged name the "my" or "the" that stands before it in the sentence.
func Determined(in understanding.Input, name string) string {
	before, _, found := strings.Cut(in.Text, name)
	words := strings.Fields(before)
	if !found || name == "" || len(words) == 0 || !pattern.NewSentence(words[len(words)-1], nil).Is(determiner) {
		return name
	}
	return strings.ToLower(words[len(words)-1]) + " " + name
}
