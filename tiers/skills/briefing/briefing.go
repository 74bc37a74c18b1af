package briefing

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/calendar"
	"max/tiers/skills/mail"
	"max/tiers/skills/news"
	"max/tiers/skills/weather"
)

const (
	mostWords    = 95 // under 40 seconds of speech
	longestTitle = 10 // words
)

// Briefing is the rest of today. A part that is not connected is absent.
type Briefing struct {
	Weather *weather.Forecast `json:"weather,omitempty"`
	Agenda  *calendar.Agenda  `json:"agenda,omitempty"`
	Mail    *mail.Unread      `json:"mail,omitempty"`
	News    *news.Headlines   `json:"news,omitempty"`
	Failed  []string          `json:"failed,omitempty" jsonschema:"the parts that could not be read"`
}

// part calls a read action as the same caller, so that the briefing shows nobody more than they may ask for.
func part[R any](b briefer, c actions.Context, into *Briefing, action, name string) *R {
	if b.registry.Get(action) == nil {
		return nil
	}
	plan := b.registry.Plan(c, actions.Call{Action: action})
	result, ok := plan.Result().(R)
	if !ok {
		into.Failed = append(into.Failed, name)
		return nil
	}
	return &result
}

func (b briefer) gather(c actions.Context) (day Briefing) {
	if w := part[weather.Forecast](b, c, &day, weather.Action, "the weather"); w != nil && w.Connected {
		day.Weather = w
	}
	day.Agenda = part[calendar.Agenda](b, c, &day, "calendar.agenda", "your calendar")
	if day.Agenda != nil { // of its notes, only the copy's age belongs in a briefing
		day.Agenda.Notes = nil
		if stale := b.services.Staleness("calendar", c.Now); stale != "" {
			day.Agenda.Notes = []string{stale}
		}
	}
	if m := part[mail.Unread](b, c, &day, mail.UnreadAction, "your mail"); m != nil && m.Connected {
		day.Mail = m
	}
	if h := part[news.Headlines](b, c, &day, news.Action, "the news"); h != nil && h.Connected {
		day.News = h
	}
	return day
}

func (b briefer) give(c actions.Context, _ actions.None) (*actions.Outcome[Briefing], error) {
	return actions.Answer(b.gather(c)), nil
}

// detail is how many events and headlines are said.
type detail struct{ events, headlines int }

var details = []detail{{5, 3}, {4, 2}, {3, 2}, {3, 1}, {2, 1}, {2, 0}, {1, 0}}

// Reply implements actions.Result. It gives the most detail that fits.
func (b Briefing) Reply(now time.Time) (reply actions.Reply) {
	for _, d := range details {
		if reply = b.worded(now, d); len(strings.Fields(reply.Text)) <= mostWords {
			break
		}
	}
	return reply
}

func (b Briefing) worded(now time.Time, d detail) (reply actions.Reply) {
	said := []string{greeting(now), "It's " + phrase.SayDate(now, now) + "."}
	if b.Weather != nil {
		said = append(said, b.Weather.Reply(now).Text)
	}
	if b.Agenda != nil {
		said = append(said, sayAgenda(*b.Agenda, now, d.events))
	}
	if b.Mail != nil {
		unread := b.Mail.Reply(now)
		said, reply.Refs = append(said, unread.Text), unread.Refs
	}
	if b.News != nil && len(b.News.Stories) > 0 && d.headlines > 0 {
		top := *b.News
		top.Stories = top.Stories[:min(len(top.Stories), d.headlines)]
		headlines := top.Reply(now)
		said, reply.Refs = append(said, headlines.Text), slices.Concat(reply.Refs, headlines.Refs)
		reply.Sources = headlines.Sources
	}
	if len(b.Failed) > 0 {
		said = append(said, "I couldn't read "+phrase.Join(b.Failed)+".")
	}
	reply.Text = strings.Join(said, " ")
	return reply
}

func greeting(now time.Time) string {
	switch hour := now.Hour(); {
	case hour < 12:
		return "Good morning."
	case hour < 18:
		return "Good afternoon."
	}
	return "Good evening."
}

func sayAgenda(agenda calendar.Agenda, now time.Time, most int) string {
	var said []string
	for _, event := range agenda.Events {
		switch name := clipped(event.Name()); {
		case event.AllDay || event.Start.Before(now) && event.End.After(agenda.Until):
			said = append(said, "All day, "+name+".")
		case !event.Start.Before(now):
			said = append(said, "At "+phrase.SayClock(event.Start)+", "+name+".")
		case event.End.After(now):
			said = append(said, "Until "+phrase.SayClock(event.End)+", "+name+".")
		}
	}
	if len(said) == 0 {
		said = []string{"You have nothing on for the rest of today."}
	} else if more := len(said) - most; more > 0 {
		said = append(said[:most], fmt.Sprintf("And %d more.", more))
	}
	return strings.Join(append(said, agenda.Notes...), " ")
}

func clipped(title string) string {
	words := strings.Fields(title)
	if len(words) > longestTitle {
		return strings.Join(words[:longestTitle], " ") + "…"
	}
	return strings.Join(words, " ")
}
