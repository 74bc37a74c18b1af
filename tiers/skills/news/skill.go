// Package news is the skill of reading out headlines, from a copy of the person's feeds.
package news

import (
	"embed"

	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

// Action gives Headlines.
const Action = "news.headlines"

const storyAction = "news.story"

// Suggestion is a public feed that a person might start with.
type Suggestion struct {
	Name    string `json:"name"`
	Address string `json:"address"`
}

// Suggested feeds are never contacted until one is connected.
var Suggested = []Suggestion{
	{Name: "BBC News", Address: "https://feeds.bbci.co.uk/news/rss.xml"},
	{Name: "NPR", Address: "https://feeds.npr.org/1001/rss.xml"},
	{Name: "The Guardian", Address: "https://www.theguardian.com/world/rss"},
	{Name: "Al Jazeera", Address: "https://www.aljazeera.com/xml/rss/all.xml"},
}

type desk struct {
	services *connections.Service
	copy     *connections.View[paper]
}

// New declares the news and its kind of connection.
func New(services *connections.Service) skill.Skill {
	services.Register(kind)
	d := desk{services: services, copy: connections.NewView(services, Kind, build)}
	spec := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Read}
	}
	alerts := spec("news.alerts", "Say that there are no news alerts, and how feeds are chosen.")
	alerts.PersonOnly = true
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec(Action, "Read the news headlines, or those on a topic or from a source."), d.headlines),
			actions.Define(spec(storyAction, "Read the summary of a news story."), d.story),
			actions.Define(alerts, decline),
		},
		Grammar: understanding.Grammar{
			Data: data,
			Readers: map[string]understanding.Reader{
				Action:      readHeadlines,
				"news.next": readNext,
				storyAction: d.readStory,
			},
			Help: []understanding.Help{{
				Family: "news",
				Topic:  "the news",
				Words:  []string{"news", "headline", "feed"},
				Try:    []string{"what's in the news", "any news about the election"},
			}},
		},
	}
}

func decline(actions.Context, actions.None) (*actions.Outcome[actions.Message], error) {
	return actions.Answer(actions.Message{Text: "I can't send news alerts, or change your feeds by voice. " +
		"Feeds are in Settings, under Connections, and I can read the headlines in a daily briefing."}), nil
}
