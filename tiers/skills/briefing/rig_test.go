package briefing_test

import (
	"testing"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/providers/feeds/feedstest"
	"max/providers/weather/weathertest"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/skills/alarm"
	"max/tiers/skills/briefing"
	"max/tiers/skills/calendar"
	"max/tiers/skills/news"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/weather"
)

type rig struct {
	*skilltest.Talk
	services *connections.Service
}

func start(t *testing.T) rig {
	talk := skilltest.Open(t)
	services := connectionstest.New(talk.Log)
	talk.Install(nil,
		briefing.New(talk.Log, talk.Actions, services),
		weather.New(talk.Log, services, func() string { return "IE" }),
		news.New(services),
		alarm.New(talk.Log, nil),
		calendar.New(calendar.Config{Log: talk.Log, Services: services, Now: func() time.Time { return talk.Now }}),
	)
	return rig{Talk: talk, services: services}
}

func (r rig) connect(t *testing.T) *feedstest.Server {
	sky, feed := weathertest.Start(t, r.Now), feedstest.Start(t, r.Now)
	entry := audit.Entry{Actor: audit.CommandLine, Action: "config.set", What: "Set", Why: "A test"}
	_, err := r.Log.Commit(entry, func(tx *audit.Tx) error { return settings.WeatherBaseURL.Put(tx, sky.URL) })
	if err != nil {
		t.Fatal(err)
	}
	connectionstest.Connect(t, r.services, connections.Connection{Kind: weather.Kind, Address: "Galway"}, "")
	connectionstest.Connect(t, r.services, connections.Connection{Kind: news.Kind, Address: feed.URL + "/rss"}, "")
	return feed
}
