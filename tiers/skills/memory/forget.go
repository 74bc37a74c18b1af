package memory

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"max/audit"
	"max/internal/phrase"
	"max/retrieval/document"
	"max/tiers/skill"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

var (
	forgetting = regexp.MustCompile(`(?i)^` + polite + `(?:(?:forget|stop remembering|unlearn) (.+?)|(?:delete|erase|remove|wipe|clear) (?:(.+?) from (?:your )?memory|` +
		`((?:what|everything|all|anything) (?:that )?(?:you know|you remember|i (?:have )?(?:told you|said))\b.*?|the (?:fact|memory) .+?|your (?:whole )?memory)))(?:,? please)?[?.!]*$`)
	wholeTopic = regexp.MustCompile(`(?i)^(?:(?:what|everything|all|anything)(?: that)?(?: you know| you remember| i (?:have |just )?(?:told you|said))?|the (?:fact|memory)|your (?:whole )?memory)?(?: ?\babout\b| ?\bthat\b|$) ?`)
	lastThing  = regexp.MustCompile(`^(?:that|this|what i (?:just )?(?:said|told you)|i (?:said|told you) that|that (?:fact|one|answer)|the last (?:thing|fact))$`)
	everything = regexp.MustCompile(`^(?:(?:everything|all)(?: that)?(?: you know| you remember| i (?:have )?(?:ever )?told you)?(?: about (?:me|us))?|what you know about me|your (?:whole )?memory|about me)$`)
	consenting = regexp.MustCompile(`^(?:yes|yeah|yep|yup|confirm|go ahead|do it)(?: (?:please|thanks|do it|go ahead|forget (?:it|them|everything)))*$`)
	declining  = regexp.MustCompile(`^(?:no|nope|do not|keep|cancel|never ?mind|stop|wait|leave)\b(?: (?:no|do|not|it|that|them|keep|thanks|thank|you|please|forget|wait|leave))*$`)
)

func (t *turn) toForget() (string, bool) {
	m := forgetting.FindStringSubmatch(english.Expand(t.Text))
	if m == nil {
		return "", false
	}
	return m[1] + m[2] + m[3], true
}

// forget finds what the person means, and asks before anything is lost.
func (t *turn) forget() (skill.Plan, bool) {
	what, ok := t.toForget()
	if !ok {
		return pass()
	}
	var entries []*match.Entry
	var quotes []quote
	switch plain := english.Plain(what); {
	case everything.MatchString(plain) && len(t.ix.Entries) > 0:
		return plan("memory.forget", skill.Answer{Status: skill.Asked, Focus: focus{Awaits: leaveToEmptyIt},
			Reply: "Forget all that you've told me, " + phrase.Count(len(t.ix.Entries), "fact") + "? " + finality})
	case lastThing.MatchString(plain):
		entries, quotes = t.entries(t.last.Facts), t.last.Quotes
	default:
		entries, quotes = t.meant(what)
	}
	if len(entries)+len(quotes) == 0 {
		return pass()
	}
	entries, quotes = t.withCopies(entries, quotes)
	return plan("memory.forget", skill.Answer{Reply: t.forgetQuestion(entries, quotes), Status: skill.Asked,
		Focus: focus{Facts: idsOf(entries), Quotes: quotes, Awaits: leaveToForget}})
}

// meant finds what "forget …" refers to: the answer to a question, one subject, or a whole topic.
func (t *turn) meant(what string) (entries []*match.Entry, quotes []quote) {
	lead := wholeTopic.FindString(what)
	what = english.Resolve(what[len(lead):], t.last.Person, "")
	ws := english.Split(what)
	if len(ws.Terms()) == 0 || forSkill(ws) {
		return nil, nil
	}
	q, _ := english.ReadQuestion(what)
	if !q.Asked {
		entries = t.ix.About(ws, t.belongsTo(what))
		keys := t.ix.Keys(ws)
		if narrow := slices.DeleteFunc(slices.Clone(entries), func(e *match.Entry) bool { return !slices.Contains(keys, e.Subject.Key) }); len(narrow) > 0 &&
			!strings.Contains(strings.ToLower(lead), "about") && !t.ix.Mentions(ws) {
			entries = narrow
		}
		if len(entries) > 0 {
			return entries, nil
		}
		q.Asked = true
	}
	hits := t.find(q, false).Hits
	if len(hits) == 0 {
		hits = t.ix.Find(q, match.Search{Keep: t.belongsTo(what)}).Hits
	}
	for _, h := range hits {
		entries = append(entries, h.Entry)
	}
	if len(entries) > 0 {
		return entries, nil
	}
	if read := t.search(q); read.Plain() {
		quotes = []quote{quoteOf(read.Best())}
	}
	return nil, quotes
}

// withCopies adds each fact's history, and the other facts and the passages that say the same.
func (t *turn) withCopies(entries []*match.Entry, quotes []quote) ([]*match.Entry, []quote) {
	var versions []*match.Entry
	for _, e := range entries {
		for _, f := range t.ix.Graph.History(e.ID) {
			versions = append(versions, t.ix.Get(f.ID))
		}
	}
	states := func(text string) bool {
		return slices.ContainsFunc(versions, func(e *match.Entry) bool {
			return markOf(e).statedIn(text) && (e.Question != "" || t.sameSubject(e.Said, english.ReadStatement(text)))
		})
	}
	ids := map[string]bool{}
	for _, e := range t.ix.Entries {
		void := !e.Holds() && slices.ContainsFunc(entries, func(o *match.Entry) bool {
			return o.Relation.Single && o.Relation == e.Relation && o.Subject.Key == e.Subject.Key
		})
		if !ids[e.ID] && (slices.Contains(entries, e) || void || states(e.Statement)) {
			for _, f := range t.ix.Graph.History(e.ID) {
				ids[f.ID] = true
			}
		}
	}
	entries = slices.DeleteFunc(slices.Clone(t.ix.Entries), func(e *match.Entry) bool { return !ids[e.ID] })
	if t.config.Library == nil {
		return entries, quotes
	}
	for _, e := range entries[:min(len(entries), 2*mostListed)] {
		hits, _ := t.config.Library.Search(t.ctx, e.Statement, 10) // a failed search offers no passage to forget
		for _, hit := range hits {
			for _, sentence := range document.Sentences(hit.Text) {
				if q := (quote{skill.Source{Path: hit.Path, Page: hit.Page, Quote: sentence}, hit.ID}); states(sentence) && !slices.Contains(quotes, q) {
					quotes = append(quotes, q)
				}
			}
		}
	}
	return entries, quotes
}

func (t *turn) forgetQuestion(entries []*match.Entry, quotes []quote) string {
	named := slices.DeleteFunc(slices.Clone(entries), func(e *match.Entry) bool { return !e.Holds() })
	if len(named) == 0 {
		named = entries
	}
	var parts []string
	if len(named) > 0 {
		parts = append(parts, "that "+t.retell(named))
		if len(named) < len(entries) {
			parts = append(parts, "what came before it")
		}
	}
	for _, q := range quotes {
		parts = append(parts, fmt.Sprintf("what %s says: “%s”", place(q.Source), oneLine(q.Quote)))
	}
	return "Forget " + strings.Join(parts, ", and ") + "? " + finality
}

const finality = "That can't be undone, and my kept backups are replaced."

// confirmForgetting takes the yes or the no. Any other words leave everything as it is.
func (t *turn) confirmForgetting() (skill.Plan, bool) {
	if t.last.Awaits != leaveToForget && t.last.Awaits != leaveToEmptyIt {
		return pass()
	}
	switch plain := english.Plain(t.Text); {
	case declining.MatchString(plain):
		return closed("memory.forget", skill.Answer{Reply: "Okay, I'll keep it."})
	case !consenting.MatchString(plain):
		return pass()
	}
	entries, reply := t.entries(t.last.Facts), "Forgotten."
	if t.last.Awaits == leaveToEmptyIt {
		entries = t.ix.Entries
	}
	if len(t.last.Quotes) > 0 {
		reply += " The file itself is unchanged."
	}
	asked := t.Last().Seq
	return closed("memory.forget", skill.Answer{Reply: reply, Act: func(tx *audit.Tx) error { return t.erase(tx, entries, t.last.Quotes, asked) }})
}

// nothingToForget answers a request to forget that matched nothing, lest a model claim to have done it.
func (t *turn) nothingToForget() (skill.Plan, bool) {
	what, ok := t.toForget()
	if !ok || slices.Contains([]string{"it", "about it", "that", "about that"}, english.Plain(what)) {
		return pass()
	}
	return plan("memory.forget", skill.Answer{Reply: "I have nothing like that in memory.", Certainty: skill.Unknown})
}
