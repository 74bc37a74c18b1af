package news

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/alarm"
	"max/tiers/turn"
)

// Ref is the kind of a story's actions.Ref.
const Ref = "story"

const (
	usualCount   = 3
	highestCount = 20
	longestTopic = 200
	longestSaid  = 450 // bytes of a summary
)

// Args choose headlines. With none, they are the latest.
type Args struct {
	Topic  string `json:"topic,omitempty" jsonschema:"words that the stories must have"`
	Source string `json:"source,omitempty" jsonschema:"the name of a feed"`
	When   string `json:"when,omitempty" jsonschema:"a past day in words, such as yesterday"`
	Count  int    `json:"count,omitempty" jsonschema:"3 unless given, and 20 at most"`
	Skip   int    `json:"skip,omitempty" jsonschema:"how many have been read already"`
}

// Headlines are stories in the order that they are read out.
type Headlines struct {
	Connected bool    `json:"connected"`
	Stories   []Story `json:"stories"`
	More      int     `json:"more" jsonschema:"how many others there are"`
	Stale     string  `json:"stale,omitempty" jsonschema:"the age of the copy, if it may be out of date"`

	whyNone string
}

// Sentence ends a title with a full stop, unless it has its own.
func Sentence(title string) string {
	if end := strings.TrimRight(title, `"'”’`); end != strings.TrimRight(end, ".!?…") {
		return title
	}
	return title + "."
}

// Reply implements actions.Result.
func (h Headlines) Reply(now time.Time) (reply actions.Reply) {
	if len(h.Stories) == 0 {
		return actions.Reply{Text: strings.TrimSpace(h.whyNone + " " + h.Stale), Certainty: turn.Unknown}
	}
	var said []string
	var newest time.Time
	for i, story := range h.Stories {
		if i == 0 || story.Source != h.Stories[i-1].Source {
			said = append(said, "From "+story.Source+":")
		}
		if story.Published.After(newest) {
			newest = story.Published
		}
		said = append(said, Sentence(story.Title))
		reply.Refs = append(reply.Refs, actions.Ref{Kind: Ref, ID: story.ID})
		if story.Link != "" {
			reply.Sources = append(reply.Sources, turn.Source{Path: story.Link, Quote: story.Title})
		}
	}
	if !newest.IsZero() && now.Sub(newest) > stillNews {
		said = append(said, "The newest is from "+phrase.SayDate(newest.In(now.Location()), now)+".")
	}
	reply.Text = strings.TrimSpace(strings.Join(append(said, h.Stale), " "))
	return reply
}

func notConnected(actor string) string {
	return "No news feed is connected. " + connections.HowToConnect(actor, "feed "+Suggested[0].Address)
}

func (d desk) headlines(c actions.Context, args Args) (*actions.Outcome[Headlines], error) {
	h := Headlines{Stories: []Story{}, Connected: len(d.services.Of(Kind)) > 0}
	if !h.Connected {
		h.whyNone = notConnected(c.Actor)
		return actions.Answer(h), nil
	}
	if args.Count < 0 || args.Skip < 0 || len(args.Topic)+len(args.Source)+len(args.When) > longestTopic {
		return nil, actions.Refuse(actions.Invalid, "I need a short topic, and counts that aren't negative.")
	}
	p, err := d.copy.Get(c)
	if err != nil {
		return nil, err
	}
	found := frontPage(args.among(p.entries, c.Now), c.Now)
	h.whyNone, h.Stale = args.whyNone(len(found)), d.services.Staleness(Kind, c.Now)
	if h.Stale == "" && p.down > 0 {
		h.Stale = fmt.Sprintf("I can't reach %d of your feeds.", p.down)
	}
	found = found[min(args.Skip, len(found)):]
	count := min(cmp.Or(args.Count, usualCount), highestCount, len(found))
	for _, e := range found[:count] {
		h.Stories = append(h.Stories, e.Story)
	}
	h.More = len(found) - count
	return actions.Answer(h), nil
}

func (a Args) among(entries []entry, now time.Time) []entry {
	if p, _, named := alarm.PeriodIn(a.When, now); named && !p.Until.After(alarm.Day(now, now).From) {
		entries = those(entries, func(e entry) bool {
			return !e.Published.Before(p.From) && e.Published.Before(p.Until)
		})
	}
	return about(from(entries, a.Source), a.Topic)
}

func (a Args) whyNone(found int) string {
	switch {
	case found > 0:
		return "That's all of them."
	case a.Topic != "" || a.Source != "":
		return fmt.Sprintf("Your feeds have nothing for %q.", strings.TrimSpace(a.Source+" "+a.Topic))
	case a.When != "":
		return "Your feeds have no stories from then."
	}
	return "Your feeds have no stories."
}

type storyArgs struct {
	ID    string   `json:"id,omitempty" jsonschema:"a story's id, as the headlines give it"`
	Among []string `json:"among,omitempty" jsonschema:"the ids of the headlines that it was read with"`
}

// Told is a story with its summary.
type Told struct {
	Story Story `json:"story"`
}

// Reply implements actions.Result.
func (t Told) Reply(time.Time) actions.Reply {
	s := t.Story
	quote := opening(s.Summary)
	reply := actions.Reply{Text: s.Source + " says: " + Sentence(quote), Refs: actions.Refs(Ref, s.ID)}
	if quote == "" {
		quote, reply.Text = s.Title, s.Source+" gives only the headline: "+Sentence(s.Title)
	}
	if s.Link != "" {
		reply.Sources = []turn.Source{{Path: s.Link, Quote: quote}}
	}
	return reply
}

// opening is as many whole sentences as are short enough to be spoken.
func opening(summary string) string {
	if len(summary) <= longestSaid {
		return summary
	}
	start := strings.ToValidUTF8(summary[:longestSaid], "")
	if end := strings.LastIndex(start, ". "); end > 0 {
		return start[:end+1]
	}
	return start[:cmp.Or(max(strings.LastIndex(start, " "), 0), len(start))]
}

func (p paper) get(id string) (entry, bool) {
	if i := slices.IndexFunc(p.entries, func(e entry) bool { return e.ID == id }); i >= 0 {
		return p.entries[i], true
	}
	return entry{}, false
}

func (d desk) story(c actions.Context, args storyArgs) (*actions.Outcome[Told], error) {
	p, err := d.copy.Get(c)
	if err != nil {
		return nil, err
	}
	if e, found := p.get(args.ID); found {
		return actions.Answer(Told{Story: e.Story}), nil
	}
	which := actions.Question{Text: "Which story?", Takes: actions.OneOf, Argument: "id"}
	for _, id := range args.Among[:min(len(args.Among), highestCount)] {
		if e, found := p.get(id); found {
			which.Choices = append(which.Choices, actions.Choice{ID: id, Name: e.Title})
		}
	}
	if args.ID != "" || len(which.Choices) == 0 {
		return nil, actions.Refuse(actions.NotFound, "That story isn't in your feeds.")
	}
	return nil, actions.Ask(which)
}
