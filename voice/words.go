package voice

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/antzucaro/matchr"

	"max/voice/recognize"
)

var (
	// What a listener says without meaning to take the turn.
	murmur      = regexp.MustCompile(`^((h+m+|m+h*m*|u+[hm]+|a+h+|o+h+|e+h+|e+r+m*|huh|aha|ha|heh|achoo|mhm) ?)+$`)
	backchannel = regexp.MustCompile(`^((yeah|yep|ok|okay|right|i see|sure|cool|nice|wow|oh|uh huh) ?)+$`)
	consent     = regexp.MustCompile(`^((yes|yeah|yep|yup|aye|ok|okay|sure) ?)+$`)
	// What recognisers make of sound that is not speech.
	phantom = regexp.MustCompile(`^(you|thank you|thanks|thanks for watching|thank you for watching|` +
		`bye|so|the|and|i|a|it)$`)
	halt = regexp.MustCompile(`^((no|oh|ok|okay|please) )*` +
		`(stop|cancel|quiet|be quiet|shut up|enough|that's enough|never ?mind|wait|hold on)\b`)
	onlyHalt = regexp.MustCompile(halt.String() + `$`)
	// How a question begins, though some of these are one too.
	opening = regexp.MustCompile(`^(sorry )?(what|when|where|who|how|which)('s)?` +
		`( much| many| long)?( time| day| date)?( is| are| was| the)*$`)
	// Words that lose their capital when they turn out to be in the middle of a sentence.
	joining = regexp.MustCompile(`^(and|or|but|plus|then|also|in|at|on|to|for|from|of|with|by|` +
		`called|named|every|please)\b`)
)

// preferShortWord prefers "no" and "stop" to a lone word that sounds nearly the same, as one word gives
// the recogniser no context. "Yes" gets no such help: taking it wrongly does harm.
func preferShortWord(heard recognize.Transcript) recognize.Transcript {
	const tolerance = 3 // nats
	word := plain(heard.Text)
	if word == "" || heard.Doubt == nil || heard.Reluctant || murmur.MatchString(word) || strings.Contains(word, " ") {
		return heard
	}
	for _, short := range []string{"no", "stop"} {
		similar := word != short && matchr.Levenshtein(word, short) <= 2
		if similar && heard.Doubt(short) < tolerance {
			heard.Text = short
		}
	}
	return heard
}

// mayBeNo reports a bare yes whose sound could also be a no.
func mayBeNo(heard recognize.Transcript) bool {
	const ruledOut = 9 // nats; a clear yes has 11 or more
	return consent.MatchString(plain(heard.Text)) && heard.Doubt != nil && heard.Doubt("no") < ruledOut
}

// isRefusal reports words that stop or turn down something. Taking them wrongly does little harm.
func isRefusal(words string) bool { return words == "no" || onlyHalt.MatchString(words) }

// mayBeFirstWord reports a lone word that may be the first of several, as "cancel" or "repeat".
func mayBeFirstWord(words string) bool {
	return !strings.Contains(words, " ") && !slices.Contains([]string{"stop", "quiet", "enough", "yes", "no"}, words)
}

// plain is text in lower case without punctuation.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '\''
	}), " ")
}

// echoes reports whether heard is a stretch of what MAX has just said, give or take mishearing.
func echoes(heard, said string) bool {
	words, said := strings.Fields(plain(heard)), " "+plain(said)+" "
	if len(words) == 1 {
		return strings.Contains(said, " "+words[0]+" ")
	}
	pairs := 0
	for i := 1; i < len(words); i++ {
		if strings.Contains(said, " "+words[i-1]+" "+words[i]+" ") {
			pairs++
		}
	}
	return pairs > 0 && 3*pairs >= 2*(len(words)-1)
}

// joinParts joins the parts of a request that were recognised apart, and so closed as sentences.
func joinParts(first, rest string) string {
	if first == "" || rest == "" {
		return first + rest
	}
	startsWithArticle := slices.Contains([]string{"a", "the", "my"}, strings.ToLower(strings.Fields(rest)[0]))
	if startsWithArticle || joining.MatchString(plain(rest)) {
		letters := []rune(rest)
		letters[0] = unicode.ToLower(letters[0])
		rest = string(letters)
	}
	return strings.TrimRight(first, ".?!…") + " " + rest
}
