package memory

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/retrieval/facts"
	"max/tiers/actions"
	"max/tiers/extract"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
	"max/tiers/skills/skill"
	"max/tiers/turn"
)

// Unwanted says what to forget, in one of four ways.
type Unwanted struct {
	IDs        []string `json:"ids,omitempty" jsonschema:"the ids of facts"`
	About      string   `json:"about,omitempty" jsonschema:"a subject, a statement or a question"`
	Everything bool     `json:"everything,omitempty" jsonschema:"every fact"`
	Seq        int64    `json:"seq,omitempty" jsonschema:"the audit row of a turn, for what its answer rested on"`
}

// Forgotten is stored in an audit row, so it holds none of the forgotten words.
type Forgotten struct {
	IDs       []string `json:"forgotten"`
	Sentences int      `json:"sentences,omitempty"` // of documents
	Kept      int      `json:"kept,omitempty"`      // notes, list items and reminders
}

// Reply implements actions.Result.
func (f Forgotten) Reply(time.Time) actions.Reply {
	switch {
	case f.Sentences > 0:
		return actions.Reply{Text: "Forgotten. The file itself is unchanged."}
	case len(f.IDs) > 0:
		return actions.Reply{Text: "Forgotten."}
	}
	return actions.Reply{Text: nothingToForget, Certainty: turn.Unknown}
}

const (
	nothingToForget = "I have nothing like that in memory."
	finality        = "That can't be undone, and my kept backups are replaced."
)

// loss is all that one forgetting takes.
type loss struct {
	entries []*match.Entry
	quotes  []extract.Quote
	kept    []skill.Kept
}

func (l loss) empty() bool { return len(l.entries)+len(l.quotes) == 0 }

func (v *view) forget(c actions.Context, unwanted Unwanted) (*actions.Outcome[Forgotten], error) {
	lost, err := v.unwanted(c, unwanted)
	switch {
	case err != nil:
		return nil, err
	case lost.empty() && c.Via != actions.Conversation:
		return nil, actions.Refuse(actions.NotFound, nothingToForget)
	case lost.empty():
		return actions.Answer(Forgotten{IDs: []string{}}), nil
	}
	warning := "Forget all that you've told me, " + phrase.Count(len(lost.entries), "fact") + "? " + finality
	if !unwanted.Everything {
		lost = v.withCopies(lost)
		warning = v.warning(lost)
	}
	var asked []int64 // the rows in which MAX said what would go
	for _, e := range c.History {
		if e.Reply == warning {
			asked = append(asked, e.Seq)
		}
	}
	result := Forgotten{
		IDs:       append([]string{}, idsOf(lost.entries)...),
		Sentences: len(lost.quotes),
		Kept:      len(lost.kept),
	}
	return actions.Commit(result, func(tx *audit.Tx) error { return v.erase(tx, lost, asked) }).Warn(warning), nil
}

func (v *view) unwanted(c actions.Context, unwanted Unwanted) (loss, error) {
	switch {
	case unwanted.Everything:
		return loss{entries: v.ix.Entries}, nil
	case len(unwanted.IDs) > 0:
		return v.withIDs(unwanted.IDs)
	case strings.TrimSpace(unwanted.About) != "":
		return v.meant(unwanted.About), nil
	case unwanted.Seq != 0:
		e, err := v.exchange(c, unwanted.Seq)
		basis := basisOf(e)
		if len(basis.Facts) == 0 {
			basis.Facts = basis.Via
		}
		return loss{entries: v.entries(basis.Facts...), quotes: basis.Quotes}, err
	}
	return loss{}, actions.Need("about", actions.Words, "What should I forget?")
}

func (v *view) withIDs(ids []string) (loss, error) {
	entries := v.entries(ids...)
	if len(entries) < len(ids) {
		return loss{}, errNoSuchFact
	}
	return loss{entries: entries}, nil
}

// topicFrame is the words around a subject. With "about", all that mentions the subject is meant.
var topicFrame = pattern.Must(`[(what|everything|all|anything) [that] [you know|you remember|
	i [have|just] (told you|said)]|the (fact|memory)] (about {topic}|[that] {subject})`)

// meant finds what "forget …" refers to: the answer to a question, one subject, or a whole topic.
func (v *view) meant(what string) loss {
	if e := v.ix.Get(what); e != nil {
		return loss{entries: []*match.Entry{e}}
	}
	if len(what) > longestQuestion {
		return loss{}
	}
	slots, _ := pattern.NewSentence(what, nil).Slots(topicFrame)
	what = english.Expand(slots["topic"] + slots["subject"])
	words := english.Split(what)
	if len(words.Terms()) == 0 {
		return loss{}
	}
	if q, _ := english.ReadQuestion(what); !q.Asked {
		entries, keys := v.ix.About(words, v.belongsTo(what)), v.ix.Keys(words)
		narrow := filter(entries, func(e *match.Entry) bool { return slices.Contains(keys, e.Subject.Key) })
		if len(narrow) > 0 && slots["topic"] == "" && !v.ix.Mentions(words) {
			return loss{entries: narrow}
		}
		if len(entries) > 0 {
			return loss{entries: entries}
		}
	}
	q := english.Ask(what)
	q.Personal = true
	return v.answersTo(q)
}

func (v *view) answersTo(q english.Question) (found loss) {
	hits := v.find(q, false)
	if len(hits) == 0 {
		hits = v.ix.Find(q, match.Search{Keep: v.belongsTo(q.Text)})
	}
	for _, h := range hits {
		found.entries = append(found.entries, h.Entry)
	}
	if len(hits) > 0 {
		return found
	}
	found.quotes = v.quotesOn(q)
	return found
}

// withCopies adds each fact's history, and the other facts, passages, notes and the like that say the same.
func (v *view) withCopies(named loss) loss {
	versions := v.withHistory(named.entries)
	states := func(text string) bool {
		return slices.ContainsFunc(versions, func(e *match.Entry) bool {
			return markOf(e).statedIn(text) && (e.Question != "" || v.sameSubject(e.Said, english.ReadStatement(text)))
		})
	}
	copies := filter(v.ix.Entries, func(e *match.Entry) bool {
		earlierValue := !e.Holds() && slices.ContainsFunc(named.entries, func(o *match.Entry) bool {
			return o.Relation.Single && o.Relation == e.Relation && o.Subject.Key == e.Subject.Key
		})
		return slices.Contains(named.entries, e) || earlierValue || states(e.Statement)
	})
	all := loss{entries: v.withHistory(copies), quotes: named.quotes}
	for _, e := range all.entries[:min(len(all.entries), 2*mostListed)] {
		for _, q := range v.sentencesLike(e.Statement) {
			if states(q.Quote) && !slices.Contains(all.quotes, q) {
				all.quotes = append(all.quotes, q)
			}
		}
	}
	marks := make([]mark, len(all.entries))
	for i, e := range all.entries {
		marks[i] = markOf(e)
	}
	all.kept = filter(v.kept(), func(k skill.Kept) bool {
		hasCode := slices.ContainsFunc(marks, func(m mark) bool { return m.codeIn(k.Text) })
		return k.Remove != nil && (hasCode || states(k.Text))
	})
	return all
}

func (v *view) withHistory(entries []*match.Entry) []*match.Entry {
	ids := map[string]bool{}
	for _, e := range entries {
		for _, f := range v.ix.Graph.History(e.ID) {
			ids[f.ID] = true
		}
	}
	return filter(v.ix.Entries, func(e *match.Entry) bool { return ids[e.ID] })
}

// warning says all that would go.
func (v *view) warning(lost loss) string {
	current := filter(lost.entries, holds)
	past := filter(lost.entries, func(e *match.Entry) bool { return !e.Holds() })
	var parts []string
	if len(current) > 0 {
		parts = append(parts, "that "+v.retell(current))
	}
	if len(past) > 0 {
		parts = append(parts, "what no longer holds: "+v.retell(past))
	}
	for _, q := range lost.quotes {
		parts = append(parts, fmt.Sprintf("what %s says: “%s”", extract.Place(q.Source), extract.OneLine(q.Quote)))
	}
	for _, k := range lost.kept {
		parts = append(parts, fmt.Sprintf("delete from %s: “%s”", k.Where, opening(k.Text)))
	}
	return "Forget " + strings.Join(parts, ", and ") + "? " + finality
}

// opening is enough of a text to know it by, and says if there is more.
func opening(text string) string {
	const most = 25
	words := strings.Fields(text)
	if len(words) <= most {
		return strings.Join(words, " ")
	}
	return strings.Join(words[:most], " ") + "… and " + phrase.Count(len(words)-most, "more word")
}

// Copy is a note, a list item or a reminder that holds what is to be forgotten.
type Copy struct {
	Where string `json:"where"` // "your notes"
	Text  string `json:"text"`
}

// Forgetting is all that memory.forget would take.
type Forgetting struct {
	Facts     []facts.Fact  `json:"facts"`
	Sentences []turn.Source `json:"sentences"` // of documents
	Kept      []Copy        `json:"kept,omitempty"`
	Warning   string        `json:"warning"` // the question that a yes must answer
}

// Forgetting lists what forgetting these facts would take.
func (m *Memory) Forgetting(ctx context.Context, ids []string) (Forgetting, error) {
	v, err := m.view(ctx, time.Now())
	if err != nil {
		return Forgetting{}, err
	}
	lost, err := v.withIDs(ids)
	if err != nil || lost.empty() {
		return Forgetting{}, errNoSuchFact
	}
	lost = v.withCopies(lost)
	all := Forgetting{Facts: factsOf(lost.entries), Sentences: []turn.Source{}, Warning: v.warning(lost)}
	for _, q := range lost.quotes {
		all.Sentences = append(all.Sentences, q.Source)
	}
	for _, k := range lost.kept {
		all.Kept = append(all.Kept, Copy{Where: k.Where, Text: k.Text})
	}
	return all, nil
}

// Matching returns the facts that an id or "forget …" would mean, with their history and their copies.
func (m *Memory) Matching(ctx context.Context, what string) ([]facts.Fact, error) {
	v, err := m.view(ctx, time.Now())
	if err != nil {
		return nil, err
	}
	return factsOf(v.withCopies(v.meant(strings.TrimSpace(what))).entries), nil
}
