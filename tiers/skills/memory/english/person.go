package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	otherPerson = pairs(`i:you me:you my:your mine:yours myself:yourself we:you us:you our:your ours:yours
		ourselves:yourselves your:my yours:mine yourself:myself`)
	pastForms = pairs(`is:was am:was are:were has:had have:had do:did does:did can:could`)
)

// Retell words the person's statement as MAX says it back: "I am with my son" gives "you are
// with your son". Quotations and titles such as "Stand By Me" stay as they are.
func Retell(text string) string {
	ws := Split(text)
	title := len(ws) // where the value of "my favourite film is…" starts
	if is := ws.index("is"); is > 0 && ws[is-1].Is("titled") && ws[:is].Has("property") {
		title = is
	}
	return rewrite(text, ws, func(i int, written string) string {
		w := ws[i]
		subject := i - 1
		for adverbs[ws.low(subject)] {
			subject--
		}
		before := text[:w.Start]
		quoted := strings.Count(before, `"`)%2 == 1 || strings.Count(before, "“") > strings.Count(before, "”")
		numeral := w.Low == "i" && i > 0 && i == len(ws)-1 && ws.low(i-1) != "and"
		switch {
		case i > title, quoted, numeral, w.Capital, w.Term != "", w.Low == "mine" && determiners[ws.low(i-1)]:
		case w.Low == "am" && ws.low(subject) == "i":
			return "are"
		case w.Low == "was" && ws.low(subject) == "i":
			return "were"
		case w.Low == "are" && ws.low(subject) == "you":
			return "am"
		case w.Low == "you" && i == 0:
			return "I"
		case w.Low == "you":
			return "me"
		case otherPerson[w.Low] != "":
			return otherPerson[w.Low]
		case i == 0 && !titles[w.Low] && !auxiliaries[w.Low]:
			return strings.ToLower(written)
		}
		return written
	})
}

// Formerly retells a statement that holds no longer: "you used to live in Lyon".
func Formerly(text string) string {
	s := ReadStatement(text)
	verb := s.Words.At(s.verb)
	past := pastForms[verb.Low]
	switch base, ok := baseForm(verb); {
	case s.verb < 0 || s.Former:
		return Retell(s.Text)
	case s.Relation == "live in" && s.Value.low(0) == "to":
		return Retell(s.Subject.In(s.Text) + " used to live in " + s.Value[1:].In(s.Text))
	case past == "" && ok:
		past = "used to " + base
	case past == "":
		return "before that, " + Retell(s.Text)
	}
	text = s.Text[:verb.Start] + past + strings.TrimSuffix(s.Text[verb.End:], " now")
	return Retell(strings.Replace(text, " now ", " ", 1))
}

// baseForm returns "live" for "lives". It fails for a verb that is not in the present.
func baseForm(verb Word) (string, bool) {
	word, particle, _ := strings.Cut(strings.ReplaceAll(verb.Low, "_", " "), " ")
	switch {
	case word == "goes":
		word = "go"
	case verb.Term == "" || irregular[word] != "" || strings.HasSuffix(word, "ed") || word == "put" || word == "can":
		return "", false
	case strings.HasSuffix(word, "ies"):
		word = strings.TrimSuffix(word, "ies") + "y"
	case endsIn(word, "ches", "shes", "sses", "xes"):
		word = strings.TrimSuffix(word, "es")
	case !strings.HasSuffix(word, "ss"):
		word = strings.TrimSuffix(word, "s")
	}
	return strings.TrimSpace(word + " " + particle), true
}

// Resolve puts a person in the place of the first "he", "she", "his" or "her", and a thing in the
// place of an opening "it". Either may be empty. A pronoun that follows a name or a role is left,
// as it refers to that.
func Resolve(text, person, thing string) string {
	expanded := Expand(text)
	ws := Split(expanded)
	for i, w := range ws {
		var with string
		switch {
		case w.Low == "he" || w.Low == "she":
			with = person
		case person != "" && (w.Low == "his" || w.Low == "her") && ws.At(i+1).Term != "":
			with = person + "'s"
		case w.Low == "it" && i == 0:
			with = thing
		case w.Term != "" && (Role(w.Term) || !Known(w.Term)):
			return text
		}
		if with != "" {
			return expanded[:w.Start] + with + expanded[w.End:]
		}
	}
	return text
}

// Sentence gives a text a capital and a final stop.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	if first, size := utf8.DecodeRuneInString(text); !strings.ContainsFunc(strings.Fields(text)[0], unicode.IsUpper) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”’)`))
	if !strings.ContainsRune(".!?…", last) {
		text += "."
	}
	return text
}

func rewrite(text string, ws Words, change func(i int, written string) string) string {
	var b strings.Builder
	end := 0
	for i, w := range ws {
		b.WriteString(text[end:w.Start])
		b.WriteString(change(i, text[w.Start:w.End]))
		end = w.End
	}
	return b.String() + text[end:]
}

// FirstPerson undoes Retell, for a statement edited as MAX worded it. One that has "I" or "my"
// in it is the person's own wording already.
func FirstPerson(text string) string {
	if Split(text).any(selves) {
		return text
	}
	return Retell(text)
}
