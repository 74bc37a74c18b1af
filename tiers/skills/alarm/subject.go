package alarm

import (
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
)

var (
	asking = pattern.Must(`(remind|reminds|notify|alert|nudge|ping|tell|warn|nag) [me|us|myself]|reminder|reminders|
		reminded|reminding [me]|remember|forget|let me know`)
	linkWord = pattern.Must(`to|that|about|of|for`)
	// leadIn may stand between "remind me" and the subject.
	leadIn = pattern.Must(`please|again|later|sometime|set [up]|made|created|added|for (me|myself)|so [that] i|me|and|
		then|(can|could) you|do not|[to|that [will]|which] (remind|reminds|reminding|tell|telling) me|
		[to] (remember|forget)|saying|that says|called|named|with the message`)
	// leadOut may stand between a subject that comes first and "remind me".
	leadOut = pattern.Must(`please|later|so|and|but|(can|could|will|would) you|set|make|create|add|put|give me|
		i (need|want)|(to|on|in|as) (my|the|a) [list of]|a|an|the|to|at|for|do not let me|help me`)
	trailing  = pattern.Must(`please|thanks|thank you|later|at|as well|too`)
	obligated = pattern.Must(`[that] (i|we) ([have] (need|have|got|want|ought) to|must|should|gotta|have to)`)
	noThing   = pattern.Must(`[do] (it|that|this|something|me|later|a thing)`)
	owned     = pattern.Must(`(my|the|our) {thing}`)
	// onlyAsking begins words that are a request for a reminder, and not its subject.
	onlyAsking = pattern.Must(`[i] [would] (need|want|like|get|have|be|new|set|schedule|start|open|(how|what) about|
		another|(make|give) me|can i|is it|a|an|to|for|you) [{rest}]`)
	// aside begins a remark that follows a subject.
	aside = pattern.Must(`(i|it|we|he|she|they|or|so|because|as|since|otherwise|in case|will you|would you|
		that is) {rest}`)
)

// splitLink parts "to call Ann" into "to" and "call Ann".
func splitLink(text string) (link, label string) {
	label = trimEnd(text, trailing)
	if rest := trimStart(label, obligated); rest != strings.TrimLeft(label, punctuation) {
		link, label = "to", rest
	} else if first, ok := find(label, linkWord); ok && strings.Trim(label[:first.Start], punctuation) == "" {
		link, label = strings.ToLower(label[first.Start:first.End]), label[first.End:]
	}
	if label = strings.Trim(label, punctuation); label == "" || is(label, noThing) {
		return "", ""
	}
	if link == "of" || link == "" && is(label, owned) {
		link = "about"
	}
	return link, label
}

// subjectByForm finds a reminder's subject by its place beside "remind me", in words that have lost their time.
func subjectByForm(text string) (link, label string) {
	verb, ok := find(text, asking)
	if !ok {
		return "", ""
	}
	if link, label = splitLink(trimStart(text[verb.End:], leadIn)); label != "" {
		return link, label
	}
	// The subject may come first: "I have to post this, remind me at five".
	link, label = splitLink(trimEnd(text[:verb.Start], leadOut))
	if is(label, onlyAsking) {
		return "", ""
	}
	return link, label
}

// subjectOf finds a reminder's subject. Its form keeps every word, and the tagger knows more forms,
// and where a remark begins.
func subjectOf(in understanding.Input, times []phrase.Span) (link, label string) {
	text := phrase.Cut(in.Text, times...)
	link, label = subjectByForm(text)
	tagged := taggedLabel(in, times)
	before, after, within := strings.Cut(label, tagged)
	switch {
	case tagged == "" && link == "" && !in.Exact:
		return "", ""
	case tagged == "":
		return link, label
	case within && (link != "" || in.Exact && before == "") && is(after, aside):
		return link, before + tagged
	case within && (link != "" || in.Exact && before == ""):
		return link, label
	}
	return linkBefore(text, tagged)
}

// taggedLabel is the words from the first that is tagged as a label to the last, without the times among them.
func taggedLabel(in understanding.Input, times []phrase.Span) string {
	labels := taggedSpans(in, "label")
	if len(labels) == 0 {
		return ""
	}
	outside := []phrase.Span{{End: labels[0].Start}, {Start: labels[len(labels)-1].End, End: len(in.Text)}}
	label := strings.Trim(phrase.Cut(in.Text, union(append(outside, times...))...), punctuation)
	if is(label, noThing) {
		return ""
	}
	return label
}

func linkBefore(text, label string) (link, _ string) {
	before, _, _ := strings.Cut(text, label)
	if words := pattern.Texts(pattern.Words(before)); len(words) > 0 && is(words[len(words)-1], linkWord) {
		return splitLink(words[len(words)-1] + " " + label)
	}
	return splitLink(label)
}

var (
	alarmNamed = pattern.Must(`[{before}] (called|named|labelled|labeled|titled|(call|name|label) it) {label}`)
	alarmKind  = pattern.Must(`[{before}] (a|an|my|the) {label} alarm [{after}]`)
	alarmFor   = pattern.Must(`(alarm|me|up) [to remind me|so i can] (to|for)`)
	noName     = pattern.Must(`me|us|wake|go off|ring|sound|new|another|second|repeating|recurring|get up|set|alarm`)
)

// nameOf finds an alarm's name, or what it is for.
func nameOf(in understanding.Input, times []phrase.Span) (link, label string) {
	text := trimEnd(phrase.Cut(in.Text, times...), trailing)
	words := pattern.NewSentence(text, nil)
	named, isNamed := words.Slots(alarmNamed)
	kind, _ := words.Slots(alarmKind)
	purpose, hasPurpose := find(text, alarmFor)
	switch tagged := taggedLabel(in, times); {
	case isNamed:
		label = named["label"]
	case tagged != "":
		if link, label = linkBefore(text, tagged); link != "to" {
			link, label = "", tagged
		}
	case !in.Exact:
	case hasPurpose:
		link, label = splitLink(text[strings.LastIndex(text[:purpose.End], " ")+1:])
	case understanding.IsName(kind["label"]):
		label = kind["label"]
	}
	if !isNamed && (has(label, noName) || len(phrase.Numbers(label)) > 0 && link != "to") {
		return "", ""
	}
	return link, label
}
