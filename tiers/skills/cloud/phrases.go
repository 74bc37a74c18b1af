package cloud

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const (
	polite = `(?:(?:please|ok|okay|no|well|then|so|just|now|maybe|go|and|let'?s|(?:can|could|would|will) (?:you|we)|i(?: want|'d like) you to)[,.]? )*`
	// A recogniser writes Claude in several ways. A bare "Google" would mean a web search.
	who = `(claude?|clod|clawed|chat ?g ?p ?t|gpt|open ?ai|anthropic|gemini|gro[kq]|codex|(?:the|a|an) (?:(?:cloud|bigger|better|stronger|smarter|larger|paid|online) (?:model|ai)|cloud)|cloud)`
	// What ends a name: "ask Claude's sister" and "ask Claudette" are not for a model.
	edge  = `(?:[\s,:;.!?]+|$)`
	thing = `(?:(?:it|that|this|them|all|everything|(?:all )?(?:(?:the|that|this|my) )?(?:(?:cloud|pending|waiting|paid) )?(?:requests?|spending|calls?)|[0-9a-f]{14}[0-9a-z]{4}) ?)?`
)

type phrases struct{ ask, askAfter, better, again, question, yes, no, approve, deny *regexp.Regexp }

// The patterns compile on first use, to keep them out of commands that run no turn.
var patterns = sync.OnceValue(func() phrases {
	return phrases{
		ask: regexp.MustCompile(`(?is)^` + polite + `(?:ask|check with|consult) ` + who + edge + `(.*)$|^` +
			polite + `(?:try|use|(?:send|pass|give) (?:it|that|this) to) ` + who + `(?: instead| then| please)?[.!?]*$|^` +
			polite + `(?:see )?what (?:does |would )?` + who + ` (?:says?|thinks?)` + edge + `(.*)$`),
		askAfter: regexp.MustCompile(`(?is)^(.+[?.,]) +` + polite + `ask ` + who + `[.!?]*$`),
		better: regexp.MustCompile(`^` + polite + `(?:(?:get|give|find)(?: me)?|i (?:want|need)|i'd like|can i (?:get|have)) ` +
			`(?:a better answer|a second opinion)(?: (?:to|for|on) (?:that|this|it)| from the cloud)?(?: please)?$`),
		again:    regexp.MustCompile(`^(?:(?:about|for|of|on|with) )?(?:(?:that|this|it|me|the same)(?: question| one| thing)?|a better answer|a second opinion|help)? ?(?:instead|then|again|please|too|now)?$`),
		question: regexp.MustCompile(`(?i)^(?:who|what|when|where|why|which|how|is|are|was|were|do|does|did|tell me|explain)\b`),
		yes:      regexp.MustCompile(`^(?:(?:yes|yeah|yep|yup|sure|ok|okay|all right|alright|please|go ahead|go on|do it|do that|send it|confirm|confirmed|and) ?)+$`),
		no:       regexp.MustCompile(`^(?:(?:no|nope|nah|never ?mind|nothing|cancel(?: it| that)?|don'?t(?: bother| send it| ask)?) ?)+(?:thanks|thank you)?$`),
		approve:  regexp.MustCompile(`^(?:yes )?` + polite + `(?:i )?(?:(?:approved?|authori[sz]e) ?` + thing + `|(?:send|release) the (?:cloud )?request ?)(?:please)?$`),
		deny:     regexp.MustCompile(`^` + polite + `(?:(?:deny|reject|decline) ?(?:it|that)?|(?:deny|reject|decline|cancel|don'?t send) (?:the|that|this) (?:cloud )?request)(?: please)?$`),
	}
})

// plain is text in lower case, with one space between words and no punctuation but apostrophes.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\''
	}), " ")
}

// wish is a request for a cloud model. With no name any will do; with no question, the last one is meant.
type wish struct{ name, question string }

func parseWish(text string) (wish, bool) {
	p := patterns()
	if found := p.ask.FindStringSubmatch(text); found != nil {
		return wish{nameOf(found[1] + found[3] + found[4]), questionOf(found[2] + found[5])}, true
	}
	if found := p.askAfter.FindStringSubmatch(text); found != nil {
		w := wish{name: nameOf(found[2])}
		if p.question.MatchString(found[1]) { // otherwise a remark on the last answer, or another skill's text
			w.question = strings.TrimSuffix(found[1], ",")
			return w, true
		}
		return w, strings.HasPrefix(plain(found[1]), "that")
	}
	return wish{}, p.better.MatchString(plain(text))
}

func questionOf(rest string) string {
	switch first, after, _ := strings.Cut(rest, " "); {
	case patterns().again.MatchString(plain(rest)):
		return ""
	case strings.EqualFold(first, "to"):
		return after
	case strings.EqualFold(first, "about"), strings.EqualFold(first, "of"):
		return "Tell me about " + after
	}
	return rest
}

// nameOf is what people call a model, given its PROVIDER/MODEL or their own words for it. It is
// empty for any other.
func nameOf(model string) string {
	model = strings.ReplaceAll(strings.ToLower(model), " ", "")
	for _, known := range [][]string{
		{"Claude", "claud", "clod", "clawed", "anthropic"}, {"Gemini", "gemini", "google/"}, {"Grok", "grok", "groq", "xai/"},
		{"Codex", "cli/codex"}, {"GPT", "gpt"},
	} {
		for _, word := range known[1:] {
			if strings.Contains(model, word) {
				return known[0]
			}
		}
	}
	return map[string]string{"openai": "GPT", "codex": "Codex"}[model]
}
