package phrase

import (
	"regexp"
	"strings"
	"unicode"
)

var tokenPattern = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`[ap] ?\. ?m\b\.?`,
	`\b[ap] m\b`,
	`\bmid[- ]?(?:night|day|morning|afternoon)\b`,
	`\bto[- ]morrow\b`,
	`\bto-(?:day|night)\b`,
	`\bo[’' ] ?clock\b`,
	`\bbi[- ](?:week|month)ly\b`,
	`[1-9]\d?(?:,\d\d)+,\d{3}\b(?:\.\d+)?`, // 1,50,000, as India groups digits
	`[1-9]\d{0,2}(?:,\d{3})+\b(?:\.\d+)?`,
	`\d+(?:\.\d+)?`,
	`\B\.\d+`,
	`\pL+(?:['’]\pL+)?`,
	`\S`,
}, "|"))

//nolint:misspell // these are the slips that people make
var spellings = map[string]string{
	"tmrw": "tomorrow", "tmr": "tomorrow", "tomoz": "tomorrow",
	"tomorow": "tomorrow", "tommorow": "tomorrow", "tommorrow": "tomorrow",
	"tonite": "tonight", "nite": "night", "morn": "morning", "forenoon": "morning", "arvo": "afternoon",
	"brekkie": "breakfast", "noontime": "noon", "qtr": "quarter", "til": "till", "thru": "through",
	"fourty": "forty", "ninty": "ninety", "ninish": "nineish", "fivish": "fiveish",
	"−": "-", "–": "-", "⁄": "/",
}

var wordPunctuation = strings.NewReplacer(".", "", " ", "", "-", "", "'", "", "’", "")

func tokenize(text string) tokens {
	var ts tokens
	for _, m := range tokenPattern.FindAllStringIndex(text, -1) {
		t := token{Span: Span{m[0], m[1]}, text: strings.ToLower(text[m[0]:m[1]])}
		if startsWith(t.text, unicode.IsLetter) {
			t.owner = strings.HasSuffix(t.text, "'s") || strings.HasSuffix(t.text, "’s")
			t.text = wordPunctuation.Replace(t.text)
		}
		if usual, ok := spellings[t.text]; ok {
			t.text = usual
		}
		n := len(ts)
		t.joined = n > 0 && ts[n-1].End == t.Start
		afterHyphen := t.joined && ts.is(n-1, "-") && ts[n-1].joined
		if afterHyphen && alphanumeric(ts.word(n-2)) && alphanumeric(t.text) {
			ts, t.hyphen, t.joined = ts[:n-1], true, false
		}
		ts = append(ts, t.partIsh()...)
	}
	return ts.joinDecimalCommas()
}

// partIsh makes two tokens of "sevenish", as "7ish" is two.
func (t token) partIsh() []token {
	const suffix = "ish"
	stem, ok := strings.CutSuffix(t.text, suffix)
	if !ok || smallWords[stem]+tensWords[stem] == 0 && stem != "noon" && stem != "midday" && stem != "midnight" {
		return []token{t}
	}
	ish := token{Span: Span{t.End - len(suffix), t.End}, text: suffix, joined: true}
	t.text, t.End = stem, ish.Start
	return []token{t, ish}
}

// joinDecimalCommas makes the one token "1.5" of "1,5".
func (ts tokens) joinDecimalCommas() tokens {
	joined := make(tokens, 0, len(ts))
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if ts.decimalComma(i + 1) {
			t.text, t.End = t.text+"."+ts[i+2].text, ts[i+2].End
			i += 2
		}
		joined = append(joined, t)
	}
	return joined
}

// decimalComma tells the comma of "1,5" from those of "1,2,3", "6,7 and 8" and "May 3,10 am".
func (ts tokens) decimalComma(i int) bool {
	if !ts.tight(i, ",") {
		return false
	}
	whole, before := ts.integer(i - 1)
	_, after := ts.integer(i + 1)
	short := len(ts.word(i+1)) <= 2 || whole == 0
	linked := func(j int) bool { return ts.tight(j, ",") || ts.tight(j, ":") || ts.tight(j, "/") }
	_, another := ts.integer(i + 3)
	listed := linked(i-2) || linked(i+2) || another && ts.is(i+2, "and", "or") && !ts.decimalAt(i+3)
	dated := monthWords[ts.word(i-2)] > 0 || ts.is(i+2, "st", "nd", "rd", "th")
	return before && after && short && !listed && !dated
}

func (ts tokens) decimalAt(i int) bool { return ts.tight(i+1, ",") }
