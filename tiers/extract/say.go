package extract

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// shortSentence is the most words of a sentence that is said whole when the answer is in doubt, so
// that the listener can judge it.
const shortSentence = 32

const (
	notFound  = "I couldn't find that for certain. "
	nearestIn = notFound + "The nearest is in "
)

// Say words the answer with its source. Its "tomorrow" becomes the date that it meant.
func (a *Answer) Say(now time.Time) string {
	if a.Offered {
		return notFound + "Shall I read the nearest line, from " + a.Name + "?"
	}
	if len(a.Items) > 0 {
		return a.sayList()
	}
	short := len(strings.Fields(a.sentence)) <= shortSentence
	whole := a.Words == "" || (a.partial || !a.Sure() && !a.prose) && short
	text := a.Words
	if whole {
		text = a.sentence
	} else if a.column != "" {
		text = a.column + ": " + text
	}
	text, vague := english.Dated(strings.TrimRight(text, "."), a.written, now, a.aboutTime)
	switch {
	case !a.Found():
		text = english.Sentence(nearestIn + a.Name + ": " + text)
	case whole && a.Sure():
		text = english.Sentence(a.Name + " says: " + text)
	case whole:
		text = english.Sentence("I think this is it, from " + a.Name + ": " + text)
	case a.Sure():
		text = asWritten(text) + ", says " + a.Name + "."
	default:
		text = "Probably " + text + ", going by " + a.Name + "."
	}
	if a.verdict != "" && a.Sure() {
		text = a.verdict + ". " + text
	}
	if a.Earlier != "" {
		text += " That changed: it was " + a.Earlier + "."
	}
	if vague {
		text += " That was written on " + phrase.SayDate(a.written.In(now.Location()), now) + "."
	}
	return text
}

// asWritten starts a sentence with words. A password or an address keeps its small letter.
func asWritten(words string) string {
	first, _, spaced := strings.Cut(words, " ")
	if !spaced || strings.ContainsAny(first, "@-0123456789") {
		return words
	}
	return phrase.Capital(words)
}

func (a *Answer) sayList() string {
	lead := "From "
	switch {
	case !a.Found():
		lead = nearestIn
	case !a.Sure():
		lead = "I think this is it, from "
	}
	if !a.steps {
		separator := ", "
		if strings.Contains(strings.Join(a.Items, ""), ",") {
			separator = "; "
		}
		last := len(a.Items) - 1
		return lead + a.Name + ": " + strings.Join(a.Items[:last], separator) + separator + "and " + a.Items[last] + "."
	}
	text := lead + a.Name + ", in " + phrase.Count(len(a.Items), "step") + "."
	for i, step := range a.Items {
		text += fmt.Sprintf(" %d: %s", i+1, english.Sentence(step))
	}
	return text
}

// spoken is the line as it is said. One that is only a value needs the line above it.
func (l line) spoken() string {
	const fewWords = 4
	if l.section != "" && !l.heads && !l.field && len(strings.Fields(l.plain)) < fewWords {
		return l.section + ": " + l.plain
	}
	return l.plain
}

var hour = regexp.MustCompile(`(?i)\d:\d\d|\d ?[ap]m\b`)

var rate = regexp.MustCompile(`^ (?:a|an|per|each|every) (?:\w+ )??` +
	`(?:hour|day|night|week|month|year|person|child|visit|mile|kilometre|kilo|tonne)s?\b`)

// wordsAt gives a part of the worded line as the source has it, with the rate after an amount.
func (l line) wordsAt(start, end int) string {
	if english.Split(l.worded[start:end]).Any(english.Word.Numeric) {
		end += len(rate.FindString(l.worded[end:]))
	}
	words := strings.Fields(strings.Trim(l.worded[start:end], `"“”.,;: `))
	// The wording may have put words of its own around a value. The longest run that it did not is kept.
	for size := len(words); size > 0; size-- {
		for from := len(words) - size; from >= 0; from-- {
			run := strings.TrimRight(strings.Join(words[from:from+size], " "), ",")
			if at := strings.Index(strings.ToLower(l.plain), strings.ToLower(run)); at >= 0 {
				return balanced(asInLine(l.plain, at, run))
			}
		}
	}
	return ""
}

// valueOf gives a field's value for words that are only its label.
func (l line) valueOf(words string) string {
	if !l.field {
		return words
	}
	for cell := range strings.SplitSeq(l.plain, "; ") {
		if label, value, _ := strings.Cut(cell, ": "); value != "" && strings.EqualFold(label, words) {
			return value
		}
	}
	return words
}

// labelOf gives the label of the field that holds some words, if one does.
func (l line) labelOf(words string) string {
	for cell := range strings.SplitSeq(l.plain, "; ") {
		if label, value, _ := strings.Cut(cell, ": "); l.field && words != "" && strings.Contains(value, words) {
			return label
		}
	}
	return ""
}

// asInLine gives back a small letter that the wording made a capital.
func asInLine(plain string, at int, run string) string {
	if at+len(run) <= len(plain) && strings.EqualFold(plain[at:at+len(run)], run) && !strings.Contains(plain, run) {
		return plain[at : at+len(run)]
	}
	return run
}

// balanced drops a bracket whose partner is outside the words.
func balanced(words string) string {
	if strings.Count(words, "(") == strings.Count(words, ")") {
		return words
	}
	before, _, _ := strings.Cut(strings.Trim(words, "()"), " (")
	return before
}

// fileName is a file's name in words.
func fileName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if !strings.Contains(name, " ") && !dated.MatchString(name) {
		name = strings.ReplaceAll(name, "-", " ")
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), " ")
}

var (
	dated = regexp.MustCompile(`\d{4}-\d\d`)
	// madeUp is the name that a scanner, a camera or a download gives a file.
	madeUp = regexp.MustCompile(`(?i)^(?:scan|img|dsc|image|doc|document|file|untitled|download)?[\d\W]*$`)
)

// folders are those that hold a path, the nearest first.
func folders(path string) []string {
	names := strings.Split(filepath.ToSlash(filepath.Dir(path)), "/")
	slices.Reverse(names)
	return names
}

// nameOf names a source as a person would: by its file, or if that says nothing by its title.
func nameOf(path, title string) string {
	const longestTitle = 6
	name, title := fileName(path), OneLine(title)
	if madeUp.MatchString(name) && title != "" && len(strings.Fields(title)) <= longestTitle {
		name = title
	}
	if filepath.Ext(path) == ".eml" {
		name = strings.TrimPrefix(name, "Re ") + " email"
	}
	if first := english.Split(name).At(0); first.Owner || first.Among("the my our a") {
		return name
	}
	return "the " + name
}

// Apart is what must be added to a file's name to tell it from the others of that name among paths.
func Apart(path string, paths []string) string {
	twins := slices.DeleteFunc(slices.Clone(paths), func(other string) bool {
		return other == path || !strings.EqualFold(fileName(other), fileName(path))
	})
	if len(twins) == 0 {
		return ""
	}
	for depth, folder := range folders(path) {
		shared := slices.ContainsFunc(twins, func(twin string) bool {
			return depth < len(folders(twin)) && folders(twin)[depth] == folder
		})
		if !shared && folder != "" {
			return " in the " + folder + " folder"
		}
	}
	return " " + strings.ToUpper(strings.TrimPrefix(filepath.Ext(path), ".")) + " file"
}

// Place names a source with its page: "lease, page 2".
func Place(s turn.Source) string {
	if s.Page > 0 {
		return fmt.Sprintf("%s, page %d", fileName(s.Path), s.Page)
	}
	return fileName(s.Path)
}
