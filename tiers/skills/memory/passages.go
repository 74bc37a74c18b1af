package memory

// This file is all that memory knows of answering from documents.

import (
	"encoding/json"
	"log/slog"
	"slices"
	"time"

	"max/retrieval/document"
	"max/retrieval/tables"
	"max/tiers/extract"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
	"max/tiers/understanding"
)

// The skills of an answer that quotes a passage, and of one worked out from a table.
const (
	quoted   = "memory.quote"
	computed = "memory.table"
	// fromPassages is in stored turns only: a model worded their answers.
	fromPassages = "answer.passages"
)

// Excerpt is the part of an answer that a file gave.
type Excerpt struct {
	Words string         `json:"words,omitempty"` // the few that answer
	Items []string       `json:"items,omitempty"` // a whole list
	Value *float64       `json:"value,omitempty"`
	Table *tables.Result `json:"table,omitempty"` // the query, and the rows under their columns
}

// found is false for no answer, and for one that only says what comes nearest.
func (a *Answer) found() bool { return a != nil && a.Certainty != turn.Unknown }

// fromFiles answers from a table, or else from a passage. It is nil if no file comes near.
func (v *view) fromFiles(q english.Question) *Answer {
	if v.config.Library == nil || q.AboutListener() && !q.Impersonal() && !q.Personal {
		return nil
	}
	if answer := v.fromTable(q.Text, nil); answer != nil {
		return answer
	}
	query := extract.Query{Question: q.Text, General: !q.Personal && !q.Self() && v.topic == nil}
	if query.Nearest = !query.General; v.topic != nil {
		query.Topic, query.Said = v.topic.Sources[0].Path, v.topic.Sources[0].Quote
	}
	return v.fromPassage(query)
}

// followUp answers a question that leans on the last answer from a file, out of the same file.
// leans is false for any other question.
func (v *view) followUp(text string) (answer *Answer, leans bool) {
	if v.topic == nil || v.config.Library == nil {
		return nil, false
	}
	if v.topic.Table != nil {
		if answer := v.fromTable(text, v.topic.Table); answer != nil {
			return answer, true
		}
	}
	if answer := v.fromTable(text, nil); answer != nil { // it stands alone after all
		return answer, true
	}
	cited := v.topic.Sources[0]
	earlier := extract.Earlier{Question: v.topic.Question, Words: v.topic.Words, Quote: cited.Quote}
	question, leans := earlier.FollowUp(text)
	if !leans {
		return nil, false
	}
	if answer := v.fromTable(question, nil); answer != nil && answer.Table.Table.Path == cited.Path {
		return answer, true
	}
	query := extract.Query{Question: question, After: earlier.Question, Nearest: true}
	query.Topic, query.Said = cited.Path, cited.Quote
	return v.fromPassage(query), true
}

func (v *view) fromTable(question string, earlier *tables.Result) *Answer {
	figure, err := extract.FromTables(v.ctx, v.config.Library, question, earlier, v.now)
	v.warn(err)
	if figure == nil || len(figure.Rows) == 0 {
		return nil
	}
	if v.topic != nil && v.topic.Sources[0].Path != figure.Table.Path && figure.Vague() {
		return nil
	}
	answer := &Answer{
		Text:      figure.Say(v.now) + v.incomplete(),
		Certainty: certaintyOf(figure.Sure()),
		Sources:   figure.Sources(),
		Basis:     Basis{Question: question},
		Excerpt:   Excerpt{Words: figure.Words(), Table: figure.Result},
		skill:     computed,
	}
	if figure.HasValue {
		answer.Value = &figure.Value
	}
	return answer
}

func (v *view) fromPassage(query extract.Query) *Answer {
	q := english.Ask(query.Question)
	query.Rejected, query.Confirmed = v.quotesJudged(q, false), v.quotesJudged(q, true)
	var mail []extract.Passage
	if v.config.Mail != nil && !query.General { // anybody can write, so mail says nothing of the world
		mail = v.config.Mail(v.ctx, query.Question, query.Topic)
	}
	found, concerned, err := extract.Reader{}.FromLibrary(v.ctx, v.config.Library, query, mail...)
	v.warn(err)
	if found == nil && !concerned {
		return nil
	}
	if found == nil || !found.Found() {
		answer := v.unknown(q.Text)
		if answer.aboutAFile = concerned; found != nil {
			answer.Text, answer.Quotes = found.Say(v.now)+v.incomplete(), found.Quotes[:1]
			answer.offersLine = found.Offered
		}
		return &answer
	}
	answer := &Answer{
		Text:      found.Say(v.now) + v.incomplete(),
		Certainty: certaintyOf(found.Sure()),
		Basis:     Basis{Question: q.Text, Quotes: found.Quotes},
		Excerpt:   Excerpt{Words: found.Words, Items: found.Items},
		skill:     quoted,
	}
	for _, quote := range found.Quotes {
		answer.Sources = append(answer.Sources, quote.Source)
	}
	if found.Earlier != "" { // the answer rests on the later version alone
		answer.Quotes = found.Quotes[:1]
	}
	return answer
}

func certaintyOf(sure bool) turn.Certainty {
	if sure {
		return turn.Sure
	}
	return turn.Likely
}

func (v *view) warn(err error) {
	if err != nil && v.ctx.Err() == nil {
		slog.Warn("cannot search what was read", "error", err)
	}
}

func (v *view) quotesJudged(q english.Question, right bool) (quotes []string) {
	for _, r := range v.verdictsOn(q, right) {
		if r.Quote != "" {
			quotes = append(quotes, r.Quote)
		}
	}
	return quotes
}

// topicOf gives the answer from a file that the conversation is still on, if it is on one.
// Questions that had no answer do not change the subject, unless the reply named a file.
func topicOf(history []turn.Exchange, now time.Time) *Answer {
	const lately = 10 * time.Minute
	for _, e := range slices.Backward(history) {
		var answer Answer
		fromFile := e.Skill == quoted || e.Skill == computed
		unanswered := e.Certainty == turn.Unknown || e.Skill == "control.unable"
		switch {
		case now.Sub(e.At) > lately:
			return nil
		case fromFile && json.Unmarshal(e.Result, &answer) == nil && len(answer.Sources) > 0:
			return &answer
		case unanswered && e.Skill == recallAction && json.Unmarshal(e.Result, &answer) == nil && answer.Quotes != nil:
			answer.Sources = []turn.Source{answer.Quotes[0].Source}
			return &answer
		case !unanswered && e.Skill != "memory.source" && e.Skill != "memory.right":
			return nil
		}
	}
	return nil
}

// fewWords is the most terms of a question that cannot do without its "it".
const fewWords = 3

// readFileFollowUp takes a question that leans on an answer from a file. If the file has no
// answer, a model has none either.
func (v *view) readFileFollowUp(in input) reading {
	v.topic = topicOf(in.Dialogue.History, v.now)
	if v.topic == nil || in.Odds("emergency")+in.Odds("math")+in.Odds("convert") >= plausibly {
		return nil
	}
	text := asked(in)
	q, _ := english.ReadQuestion(text)
	goesOn := english.Split(text).At(1).Low == "about"
	if english.Split(in.Said).At(0).Low == "and" { // which is no part of in.Text
		text, goesOn = "and "+text, true
	}
	asks := in.Odds("question") >= plausibly
	if !asks && (!q.Asked && !goesOn || q.AboutListener()) || len(v.find(q, true)) > 0 {
		return nil
	}
	answer, leans := v.followUp(text)
	standsAlone := answer == nil && len(q.Words.Terms()) > fewWords && !v.personal(in)
	if !answer.found() && (!leans || !asks || standsAlone) {
		return nil
	}
	if answer.found() {
		v.recognized.Store(&lookup{asked: text, at: v.now, seq: v.log.Seq(), answer: answer})
	}
	return understanding.Call(recallAction, Query{Question: text})
}

// sentencesLike gives the sentences of the passages that are most like a text.
func (v *view) sentencesLike(text string) (quotes []extract.Quote) {
	const passages = 10
	if v.config.Library == nil {
		return nil
	}
	hits, _ := v.config.Library.Search(v.ctx, text, passages) // a failed search finds none
	for _, hit := range hits {
		for _, sentence := range document.Sentences(hit.Text) {
			source := turn.Source{Path: hit.Path, Page: hit.Page, Quote: sentence}
			quotes = append(quotes, extract.Quote{Source: source, Passage: hit.ID})
		}
	}
	return quotes
}

// quotesOn gives the passage's words that a topic, such as "the gate code", stands for.
func (v *view) quotesOn(q english.Question) []extract.Quote {
	if v.config.Library == nil {
		return nil
	}
	query := extract.Query{Question: q.Text}
	if read, _ := english.ReadQuestion(q.Text); !read.Asked {
		query.Question = "what is " + q.Text
	}
	if answer := v.fromPassage(query); answer != nil {
		return answer.Quotes
	}
	return nil
}

// incomplete is a sentence to add to a reply while there is more to read.
func (v *view) incomplete() string {
	if v.config.Library == nil || !v.config.Library.Status().Incomplete() {
		return ""
	}
	return " " + chat.StillReading
}
