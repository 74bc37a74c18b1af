package alarm

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
)

// wordsOf gives a moment's own words.
func wordsOf(text string, m phrase.Moment) string {
	var parts []string
	for _, s := range m.Spans {
		parts = append(parts, text[s.Start:s.End])
	}
	return strings.Join(parts, " ")
}

var (
	asksReminder = regexp.MustCompile(`(?i)\b(?:(?:remind|notify|alert|nudge|ping|tell|warn)s?(?: me| us| myself)?|reminders?|reminded|reminding(?: me)?|remember|forget|let me know)\b`)
	linkWord     = regexp.MustCompile(`(?i)\b(?:to|that|about|of)\b`)
	leadIn       = regexp.MustCompile(`(?i)^(?:[\s,.:;?!-]+|(?:please|again|later|sometime|set up|set|made|created|added|for me|for myself|so i|so that i|me|list|and|then|can you|could you|` +
		`do not|don['’]t|(?:to |that (?:will )?|which )?(?:remind|reminds|reminding|tell|telling) me|(?:to )?(?:remember|forget)|saying|that says|called|named|with the message)\b)+`)
	leadOut = regexp.MustCompile(`(?i)(?:[\s,.:;?!-]+|\b(?:please|thanks|thank you|later|so|and|but|can you|could you|will you|would you|set|make|create|add|put|give me|i need|i want|` +
		`(?:to|on|in|as) (?:my|the|a)(?: list of)?|a|an|the|to|at|for|don['’]t let me|help me))+$`)
	trailing  = regexp.MustCompile(`(?i)(?:[\s,.:;?!-]+|\b(?:please|thanks|thank you|later|at))+$`)
	linked    = regexp.MustCompile(`(?i)^(to|that|about|of|for)\b[\s,]*`)
	obligated = regexp.MustCompile(`(?i)^(?:that )?(?:i|we)(?: have|['’]ve)? (?:need|have|got|want|ought) to\b|^(?:that )?i (?:must|should|gotta)\b|^(?:add|put)\b`)
	noThing   = pattern.Must(`[do] (it|that|this|something|me|later)`)
	ahead     = regexp.MustCompile(`(?i)^\s*(?:before(?:hand)?|ahead(?: of)?|prior(?: to)?|in advance(?: of)?|early|earlier)\b`)
)

// splitLink parts "to call Ann" into "to" and "call Ann".
func splitLink(text string) (link, label string) {
	text = trailing.ReplaceAllString(leadIn.ReplaceAllString(text, ""), "")
	text = obligated.ReplaceAllString(text, "to")
	if m := linked.FindStringSubmatch(text); m != nil {
		link, text = strings.ToLower(m[1]), text[len(m[0]):]
	}
	if text == "" || pattern.NewSentence(text, nil).Is(noThing) {
		return "", ""
	}
	if link == "" && slices.Contains([]string{"my", "the", "our"}, strings.ToLower(strings.Fields(text)[0])) || link == "of" {
		link = "about"
	}
	return link, text
}

// readReminder parts a request into the words about time and the subject.
func readReminder(text string, now time.Time) (when, link, label string) {
	rest := text
	if m, ok := momentOf(text, now); ok {
		when, rest = wordsOf(text, m), phrase.Cut(text, m.Spans...)
		if all := alsoAt(text, now); len(all) > 1 {
			var spans []phrase.Span
			when, spans = joined(text, all)
			for i := range all[1:] {
				spans = append(spans, phrase.Span{Start: lastSpan(all[i]).End, End: all[i+1].Spans[0].Start})
			}
			rest = phrase.Cut(text, spans...)
		}
		// "Ten minutes before my meeting at three".
		for _, d := range phrase.Durations(rest) {
			if end := ahead.FindString(rest[d.End:]); end != "" && m.HasTime && m.Repeat == nil {
				t := m.Time.Add(-d.Value)
				when, rest = t.Format("January 2, 2006 at 3:04 PM"), rest[:d.Start]+rest[d.End+len(end):]
				break
			}
		}
	}
	at := asksReminder.FindStringIndex(rest)
	if at == nil {
		return when, "", ""
	}
	if link, label = splitLink(rest[at[1]:]); label != "" {
		return when, link, label
	}
	// The subject may come first: "I have to post this, remind me at five".
	link, label = splitLink(leadOut.ReplaceAllString(rest[:at[0]], ""))
	if pattern.NewSentence(label, nil).Is(onlyAsking) {
		return when, "", ""
	}
	return when, link, label
}

func lastSpan(m phrase.Moment) phrase.Span { return m.Spans[len(m.Spans)-1] }

// alsoAt gives the times of "at 8 am and 8 pm", or nothing if the request has other times too.
func alsoAt(text string, now time.Time) []phrase.Moment {
	found := phrase.Moments(text, now)
	for i := 1; i < len(found); i++ {
		if between := pattern.Plain(text[lastSpan(found[i-1]).End:found[i].Spans[0].Start]); between != "and" && between != "" || !found[i].HasTime {
			return nil
		}
	}
	return found
}

// joined gives the words of several moments, with ";" between them.
func joined(text string, moments []phrase.Moment) (when string, spans []phrase.Span) {
	var parts []string
	for _, m := range moments {
		parts, spans = append(parts, wordsOf(text, m)), append(spans, m.Spans...)
	}
	return strings.Join(parts, ";"), spans
}

var otherZone = regexp.MustCompile(`(?i)^ (?:[ecmp][sd]?t|utc|gmt|cet|bst|ist|eastern|central|pacific|\pL+(?: york| angeles| kong)? time)\b`)

// elsewhere reports whether a clock time is given in another time zone.
func elsewhere(text string, now time.Time) bool {
	return slices.ContainsFunc(phrase.Moments(text, now), func(m phrase.Moment) bool {
		zone := otherZone.FindString(text[lastSpan(m).End:])
		return m.HasTime && !m.Relative && zone != "" && !slices.Contains([]string{"my time", "local time", "to time", "its time"}, pattern.Plain(zone))
	})
}

var onlyAsking = pattern.Must(`[i] [would] (need|want|like|get|have|be|new|set|set up|schedule|start|open|how about|what about|another|make me|give me|can i|is it|a|an|to|for|you) [{rest}]`)

// momentOf picks the reminder's own time from those in the request. A time before the subject
// stands alone if it is whole, or if the subject is a statement with times of its own.
func momentOf(text string, now time.Time) (phrase.Moment, bool) {
	found := phrase.Moments(text, now)
	if len(found) == 0 {
		return phrase.Moment{}, false
	}
	first := found[0]
	for _, at := range linkWord.FindAllStringIndex(text, -1) {
		if at[0] < first.Spans[0].End {
			continue
		}
		head := phrase.Moments(text[:at[0]], now)
		if len(head) == 1 && head[0].HasTime && len(first.Spans) > len(head[0].Spans) && !strings.EqualFold(text[at[0]:at[1]], "to") {
			return head[0], true
		}
		if len(head) > 0 {
			return first, true
		}
	}
	for _, m := range slices.Backward(found) {
		if m.HasTime {
			return m, true
		}
	}
	return first, true
}

var (
	alarmNamed = regexp.MustCompile(`(?i)\b(?:called|named|labell?ed|titled|(?:call|name|label) it)\s+(.+)`)
	alarmFor   = regexp.MustCompile(`(?i)\b(?:alarm|me|up)\s+(?:to remind me |so i can )?(to|for)\s+(.+)`)
	alarmKind  = regexp.MustCompile(`(?i)\b(?:an?|my|the)\s+([\pL ]+?)\s+alarm\b`)
	noLabel    = pattern.Must(`me|us|wake|go off|ring|sound|new|another|second|repeating|recurring|get up|be set|set|alarm`)
	secondTime = regexp.MustCompile(`(?i)(\d|[ap]\.?m\.?|clock|[a-z]+(?:ty|teen)|six|seven|eight|nine|ten|five)(,| and| and (?:one|another|another one)(?: for| at)?) (\d\d?\b|six|seven|eight|nine|ten|five)`)
)

// readAlarm gives the words about time, with ";" between several alarms, and the name.
func readAlarm(c router.Call) (when, link, label string) {
	text := secondTime.ReplaceAllString(c.Text, "$1 and at $3")
	found := phrase.Moments(text, c.Now)
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(m phrase.Moment) bool { return !m.HasTime })
	}
	when, spans := joined(text, found)
	if lengths := phrase.Durations(text); len(found) == 0 && len(lengths) == 1 { // "an alarm for 20 minutes"
		when, spans = "in "+text[lengths[0].Start:lengths[0].End], []phrase.Span{lengths[0].Span}
	}
	rest := trailing.ReplaceAllString(phrase.Cut(text, spans...), "")
	if m := alarmNamed.FindStringSubmatch(rest); m != nil {
		label = m[1]
	} else if m := alarmFor.FindStringSubmatch(rest); m != nil {
		link, label = strings.ToLower(m[1]), m[2]
	} else if m := alarmKind.FindStringSubmatch(rest); m != nil && router.IsName(m[1]) {
		label = m[1]
	}
	if pattern.NewSentence(label, nil).Has(noLabel) || len(phrase.Numbers(label)) > 0 {
		link, label = "", ""
	}
	return when, link, label
}

var (
	newTime  = regexp.MustCompile(`(?i)^(?:(?:no|sorry|wait|actually|make (?:it|that)|i (?:meant|said|mean)|how about|let['’]s say|say)\b[\s,.]*)+`)
	dividers = []*regexp.Regexp{regexp.MustCompile(`(?i)\b(?:to|until|till)\b`), regexp.MustCompile(`(?i)\b(?:for|at)\b`)}
	shift    = regexp.MustCompile(`(?i)\b(later|earlier|sooner|back|forward|up|by|delay|postpone)\b`)
)

// splitChange parts "move my 7 am alarm to 8" into which one is meant and its new time.
func splitChange(c router.Call) (which, when string) {
	if when := c.Slots["when"]; when != "" {
		return "", when
	}
	for _, divider := range dividers {
		for _, at := range slices.Backward(divider.FindAllStringIndex(c.Text, -1)) {
			if when := timeAnswer(c.Text[at[1]:], c.Now); when != "" {
				return c.Text[:at[0]], when
			}
		}
	}
	if lengths := phrase.Durations(c.Text); len(lengths) == 1 && shift.MatchString(c.Text) {
		return phrase.Cut(c.Text, lengths[0].Span), c.Text[lengths[0].Start:lengths[0].End] + " " + direction(c.Text)
	}
	return c.Text, ""
}

var sooner = pattern.Must(`earlier|sooner|forward|up`)

func direction(text string) string {
	if pattern.NewSentence(text, nil).Has(sooner) {
		return "earlier"
	}
	return "later"
}
