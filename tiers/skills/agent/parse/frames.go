package parse

import (
	_ "embed" // for the frames
	"strings"
	"sync"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// The kinds of clause that are no deed.
const (
	look    goal.Kind = "look"    // says what to find, or where
	sum     goal.Kind = "sum"     // says what to add up
	detail  goal.Kind = "detail"  // more for the deed before it to hold
	except  goal.Kind = "except"  // items to leave out
	ditto   goal.Kind = "ditto"   // the last deed again, for another thing
	aside   goal.Kind = "aside"   // asks for nothing
	setting goal.Kind = "setting" // a statement, which says what the rest is about
	broken  goal.Kind = "broken"  // opens as a deed does, and fits no frame
)

//go:embed frames.txt
var framesText string

type frame struct {
	kind    goal.Kind
	loose   bool
	pattern pattern.Pattern
}

var frames = sync.OnceValue(func() (all []frame) {
	rules, section := pattern.Rules{}, frame{}
	for line := range strings.SplitSeq(strings.ReplaceAll(framesText, "\n  ", " "), "\n") {
		if heading, heads := strings.CutPrefix(line, "# "); heads {
			kind, loose := strings.CutSuffix(heading, " loose")
			section = frame{kind: goal.Kind(kind), loose: loose}
			continue
		}
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		name, text, isRule := strings.Cut(line, " = ")
		if !isRule {
			text = line
		}
		p, err := pattern.Parse(text, rules)
		if err != nil {
			panic(err) // the file is part of the source
		}
		if section.pattern = p; isRule {
			rules[name] = p
		} else {
			all = append(all, section)
		}
	}
	return all
})

var (
	tailing = pattern.Must(`from|for|out of|using|based on|according to|with|including|as|called|
		at|on|by|so|` + excepting)

	dividing  = pattern.Must(`split|divide`)
	relative  = pattern.Must(`that|which|who|(i|we) have`)
	someItems = pattern.Must(`whatever|whatever's|(everything|anything|everyone|anyone) {described}|
		(the|any) (one|ones) {described}`)
	// ofAReservation is what "book" asks of somebody else, where it means no entry in the calendar.
	ofAReservation = pattern.Must(`table|ticket|tickets|taxi|cab|flight|flights|room|hotel|seat|seats|train`)

	ofAnotherDeed = pattern.Must(`list|calendar|diary|reminder|reminders|nudge|alert|alarm|timer|note`)

	appointing = pattern.Must(`for|on`)
	sameTime   = pattern.Must(`the same time`)

	asking = pattern.Must(`what|whatever|whatever's|when|where|which|whichever|who|who's|how (much|many|long)|
		everything|anything|everyone|anyone|everybody|anybody`)
)

var kinds = pattern.Kinds{
	"list":      isListName,
	"person":    isPerson,
	"name":      func(text string) bool { return isPerson(text) && !has(text, goal.Pronoun) },
	"somebody":  func(text string) bool { return isPerson(text) && english.Split("to "+text).Any(isSomebody) },
	"pronoun":   func(text string) bool { return has(text, goal.Pronoun) && isVague(text) },
	"told":      func(text string) bool { return english.Split(text).At(0).Term == "" || opensStatement(text) },
	"groceries": func(text string) bool { return text == "groceries" || text == "shopping" },
	"listed":    func(text string) bool { return strings.HasSuffix(text, " list") && isDefinite(text) },
	"source":    isSource,
	"value":     namesAValue,
	"timing":    isTiming,
	"moment":    func(text string) bool { return isTiming("at "+text) || begins(text, sameTime) },
	"appointed": func(text string) bool { return begins(text, appointing) && namesADay(text) && isTiming(text) },
	"tail":      func(text string) bool { return begins(text, tailing) || isTiming(text) },
	"bare":      func(text string) bool { return isFragment(text) || isVague(text) },
	"title":     func(text string) bool { return isListName(strings.TrimSuffix(text, " up")) },
	"word":      func(text string) bool { return isListName(text) && !strings.Contains(text, " ") },
	"division":  func(text string) bool { return begins(text, dividing) && len(phrase.Numbers(text)) > 0 },
	"relative":  func(text string) bool { return begins(text, relative) },
	"whether":   func(text string) bool { return english.Split(text).At(0).Among("if whether") },
	"apology":   func(text string) bool { return english.Split(text).At(0).Among("sorry no yes i") },
	"some":      func(text string) bool { return begins(text, someItems) },
	"new":       func(text string) bool { return !isDefinite(text) && !isVague(text) && !has(text, ofAReservation) },
	"enclosure": func(text string) bool { return begins(text, enclosure) || begins(text, openMatter) },
	"anchored":  isAnchored,
	"whoever":   func(text string) bool { return pattern.NewSentence(text, nil).Is(someoneWho) },
	"question":  func(text string) bool { return begins(text, asking) },
	"thing": func(text string) bool {
		return (isDefinite(text) || has(text, goal.Pronoun) && isVague(text) || text == "they") && !states(text)
	},
}

func begins(text string, p pattern.Pattern) bool { return pattern.NewSentence(text, nil).Begins(p) }
func has(text string, p pattern.Pattern) bool    { return pattern.NewSentence(text, nil).Has(p) }

func slotsOf(text string, p pattern.Pattern) (map[string]string, bool) {
	return pattern.NewSentence(text, kinds).Slots(p)
}

func isListName(text string) bool {
	const longest = 3 // words
	words := english.Split(strings.Replace(text, "thank you", "thanks", 1))
	if n := len(words); n <= longest && words.At(n-2).Low == "to" {
		return words[n-1].Among("do buy read watch pack order") && (n == 2 || words[0].Term != "")
	}
	return len(words) <= longest && !words.Any(func(w english.Word) bool { return w.Term == "" && w.Low != "do" })
}

// isPerson takes "her", "Oona", "Dr Lee" and "the window cleaner".
func isPerson(text string) bool {
	const longest = 5 // words
	words := english.Split(text)
	if len(words) == 1 && words[0].Among("him her them") {
		return true
	}
	unfit := func(w english.Word) bool {
		return w.Term == "" && !w.Among("the my our mr mrs ms dr at from and") || w.Among(subjects+" back")
	}
	return len(words) <= longest && !words.Any(unfit) && words.At(len(words)-1).Term != ""
}

func isSomebody(w english.Word) bool { return w.Capital || english.Role(w.Term) }

// isAnchored takes "a debrief right after the meeting", whose time is another event's.
func isAnchored(text string) bool {
	t := readTiming(text)
	isNew := english.Split(text).At(0).Among("a an half")
	return isNew && len(t.shifts) > 0 && isDefinite(t.anchor) && !has(text, ofAnotherDeed)
}
