package extract

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// Quote is a sentence of a passage. Its JSON is a stored format.
type Quote struct {
	turn.Source
	Passage int64 `json:"passage"`
}

// Cite gives the sentence as a source.
func (s *Sentence) Cite() Quote {
	return Quote{Source: turn.Source{Path: s.Path, Page: s.Page, Quote: s.Quote}, Passage: s.ID}
}

// Today is the sentence as it is to be understood now: its "tomorrow" becomes a date.
func (s *Sentence) Today(now time.Time, aboutTime bool) string {
	text, vague := english.Dated(OneLine(s.Spoken), s.Date, now, aboutTime)
	text = english.Sentence(text)
	if vague {
		text += " That was written on " + phrase.SayDate(s.Date.In(now.Location()), now) + "."
	}
	return text
}

// Place names a source as it is best heard: "lease, page 2".
func Place(s turn.Source) string {
	name := strings.ReplaceAll(strings.TrimSuffix(filepath.Base(s.Path), filepath.Ext(s.Path)), "_", " ")
	if s.Page > 0 {
		return fmt.Sprintf("%s, page %d", name, s.Page)
	}
	return name
}

var listMark = regexp.MustCompile(`^(?:[-*+•>]|\d{1,3}[.)]) +`)

// OneLine is a text with single spaces, and without its bullet or number.
func OneLine(text string) string {
	return listMark.ReplaceAllString(strings.Join(strings.Fields(text), " "), "")
}
