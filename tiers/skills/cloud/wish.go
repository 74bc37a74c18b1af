package cloud

import (
	"regexp"
	"strings"

	"max/internal/pattern"
	"max/tiers/understanding"
)

var (
	// A recogniser writes Claude in several ways. A bare "Google" would mean a web search.
	cloudModel = pattern.Must(`claude|claud|clod|clawed|[chat] (gpt|g p t)|chatgpt|openai|open ai|anthropic|gemini|
		grok|groq|codex|[the|a] cloud|(the|a|an) (cloud|bigger|better|stronger|smarter|larger|paid|online) (model|ai)`)
	// These words after the model's name mean the question before.
	sameAgain = pattern.Must(`[about|for|of|on|with]
		[(that|this|it|me|the same) [question|one|thing]|a better answer|a second opinion|help]
		[instead|then|again|please|too|now]`)
	questioning = pattern.Must(`(who|what|when|where|why|which|how|is|are|was|were|do|does|did|tell me|explain)
		[{rest}]`)
	remarking = pattern.Must(`that [{rest}]`)

	requestID = regexp.MustCompile(`^[0-9a-f]{14}[0-9a-z]{4}$`)
)

func is(text string, p pattern.Pattern) bool { return pattern.NewSentence(text, nil).Is(p) }

func isCloudModel(text string) bool { return is(text, cloudModel) }

// readWish takes "ask Claude why…", "get a better answer" and "Why is that? Ask Claude."
func readWish(in understanding.Input) *understanding.Reading {
	args := askArgs{Model: nameOf(in.Slots["model"])}
	if rest := in.Slots["question"]; rest != "" {
		args.Question = questionIn(in.Said[strings.LastIndex(in.Said, rest):])
	}
	if before := in.Slots["before"]; before != "" {
		_, after, _ := strings.Cut(in.Said, before)
		switch mark := after[:1]; {
		case !strings.ContainsAny(mark, "?.,"):
			return nil // "remind me to ask Claude"
		case is(before, questioning):
			args.Question = before + strings.TrimSuffix(mark, ",")
		case !is(before, remarking):
			return nil
		}
	}
	return in.Call(args)
}

func questionIn(rest string) string {
	first, after, _ := strings.Cut(rest, " ")
	switch first = strings.ToLower(first); {
	case is(rest, sameAgain):
		return ""
	case first == "to":
		return after
	case first == "about" || first == "of":
		return "Tell me about " + after
	}
	return rest
}

var names = []struct {
	name  string
	parts []string // of a PROVIDER/MODEL, or of what a person says
}{
	{"Claude", []string{"claud", "clod", "clawed", "anthropic"}},
	{"Gemini", []string{"gemini", "google/"}},
	{"Grok", []string{"grok", "groq", "xai/"}},
	{"Codex", []string{"cli/codex"}},
	{"GPT", []string{"gpt"}},
}

// bareNames hold only as the whole text: a model under openai/ may be anybody's.
var bareNames = map[string]string{"openai": "GPT", "codex": "Codex"}

// nameOf is what people call a model, given its PROVIDER/MODEL or their own words for it. It is
// empty for any other.
func nameOf(model string) string {
	model = strings.ReplaceAll(strings.ToLower(model), " ", "")
	for _, known := range names {
		for _, part := range known.parts {
			if strings.Contains(model, part) {
				return known.name
			}
		}
	}
	return bareNames[model]
}
