package lookup

import (
	"context"
	"encoding/json"
	"slices"

	"max/tiers/skills/memory/english"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// ShowsGeneral reports whether the library shows a question to be general, though it sounds personal: it is
// about somebody with a biography, or an archive answers it and that can hardly be chance. Nothing leaves this PC.
func (l *Library) ShowsGeneral(in understanding.Input, concern english.Concern) bool {
	if concern == english.Own || len(in.Text) > longestQuestion {
		return false
	}
	q := readQuestion(in.Text)
	alone := q.pronounAt() < 0 && q.standalone() != nil
	if !q.forLibrary() || !alone {
		return false
	}
	if slices.ContainsFunc(in.Dialogue.History, q.namesArticleOf) {
		return true
	}
	ctx, cancel := context.WithTimeout(in, patience)
	defer cancel()
	return slices.ContainsFunc(l.shelves(ctx, true), func(shelf *shelf) bool {
		s := search{Context: ctx, unhurried: in, question: q, shelf: shelf, now: in.Now}
		named, _ := s.namedInFull() // a fault leaves the question personal
		return slices.ContainsFunc(named, (*article).isBiography) || s.answeredByBiography() ||
			s.answeredInDetail(concern)
	})
}

// namesArticleOf reports whether the question has the full name of somebody who was looked up before.
func (q question) namesArticleOf(e turn.Exchange) bool {
	var t topic
	if turn.Family(e.Skill) != family || json.Unmarshal(e.Result, &t) != nil || t.Citation == nil {
		return false
	}
	name := english.Split(unbracketed(t.Citation.Title))
	return t.Citation.Biography && len(name.Terms()) > 1 && q.Words.HasName(name)
}

// answeredByBiography reports whether a biography's infobox has the answer. Only then does one name alone
// count, since the question goes no further than the archive.
func (s search) answeredByBiography() bool {
	answer, _, _ := s.byTitle(s.splits())
	return answer != nil && answer.Citation.Words != "" && answer.Citation.Biography
}

// answeredInDetail reports whether the archive answers a question that has enough words to rule out chance.
// Some story in a large archive says where "the spare key is kept", so such a question needs more, or a name.
func (s search) answeredInDetail(concern english.Concern) bool {
	const enough, enoughWithoutAName = 3, 5 // content words
	words := content(s.Words)
	if len(words) < enough || words.Any(func(w english.Word) bool { return w.Is("kin") }) {
		return false
	}
	answer, _ := s.find()
	if answer == nil || answer.Citation.Words == "" {
		return false
	}
	return concern == english.MaybeOwn || len(words) >= enoughWithoutAName || s.sharesAName(answer.Citation.Passage)
}

// sharesAName reports whether a word of the question is a name in a text. A day or a month is none.
func (q question) sharesAName(text string) bool {
	told := english.Split(text)
	return content(q.Words).Any(func(w english.Word) bool {
		return isNameIn(told, w) && !w.Temporal() && (w.Capital || !english.Known(w.Term))
	})
}
