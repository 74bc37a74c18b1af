package weather_test

import (
	"slices"
	"testing"

	"max/audit"
	"max/audit/settings"
	"max/internal/problem"
	"max/providers/weather/weathertest"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/skills/convert"
	"max/tiers/skills/currency"
	"max/tiers/skills/skilltest"
	"max/tiers/skills/weather"
)

type rig struct {
	*skilltest.Talk
	t        testing.TB
	services *connections.Service
	server   *weathertest.Server
}

func start(t testing.TB, country string) rig {
	talk := skilltest.Open(t)
	r := rig{Talk: talk, t: t, services: connectionstest.New(talk.Log), server: weathertest.Start(t, talk.Now)}
	region := func() string { return country }
	talk.Install(nil, weather.New(talk.Log, r.services, region), currency.New(r.services, region), convert.New())
	r.set(settings.WeatherBaseURL, r.server.URL)
	return r
}

func (r rig) set(s *settings.Setting, value string) {
	entry := audit.Entry{Actor: audit.CommandLine, Action: "config.set", What: "Set", Why: "A test"}
	if _, err := r.Log.Commit(entry, func(tx *audit.Tx) error { return s.Put(tx, value) }); err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) connect(place string) connections.Connection {
	return connectionstest.Connect(r.t, r.services, connections.Connection{Kind: weather.Kind, Address: place}, "")
}

func TestQuestionsAreAnsweredFromTheCopy(t *testing.T) {
	r := start(t, "")
	r.Expect("what's the weather", weather.Action, "isn't connected")
	r.connect("Galway")
	r.server.Close()
	for _, c := range [][]string{
		{"what's the weather", "It's 10°C and overcast in Galway.", "rain from about 3 PM until 6 PM", "80%"},
		{"what's the weather tomorrow", "Tomorrow in Galway: clear, a high of 24°C and a low of 14°C."},
		{"weather this weekend", "On Saturday", "On Sunday", "15°C"},
		{"what's the weather this week", "24°C tomorrow", "-4°C on Friday", "snow on Friday"},
		{"weather for the next 3 days", "Over the next 3 days"},
		{"weather tonight", "Tonight", "!rain"},
		{"weather later", "Later today", "rain"},
		{"weather at 4 pm", "Today at 4 PM", "rain"},
		{"weather tomorrow afternoon", "Tomorrow afternoon", "24°C"},
		{"weather in two days", "Friday", "snow", "1°C"},
		{"weather in Galway today", "It's 10°C"},
		{"do I need an umbrella today", "Yes", "3 PM"},
		{"is it raining now", "dry now", "3 PM"},
		{"will it rain this morning", "No."},
		{"will it rain tomorrow", "No.", "dry"},
		{"will it snow on Friday", "Yes.", "5 cm"},
		{"do I need a coat on Friday", "Take a coat."},
		{"do I need a coat tomorrow afternoon", "won't need"},
		{"how windy is it now", "16 km/h from the west"},
		{"what's the humidity", "70%"},
		{"when is sunset", "sets at 6:20 PM"},
		{"when is sunrise tomorrow", "rises at 7:15 AM", "tomorrow"},
		{"weather on April 20", "only goes as far as Tuesday, March 17"},
		{"weather yesterday", "passed"},
	} {
		r.Expect(c[0], weather.Action, c[1:]...)
	}
	r.Expect("will it rain today", weather.Action, "Yes.")
	r.Expect("and tomorrow", weather.Action, "No.")
	r.Expect("and the day after", weather.Action, "snow", "Friday")
	r.Expect("weather on Friday", weather.Action, "1°C")
	r.Expect("what's that in Fahrenheit", weather.Action, "Friday", "34°F")
	r.Expect("when is sunset", weather.Action, "today")
	r.Expect("weather in town", weather.Action, "Galway")
	r.Now = r.Now.AddDate(0, 0, 20)
	r.Expect("what's the weather", weather.Action, "too old")
}

func TestAnotherPlaceIsLookedUpOnlyWhenTheTurnRuns(t *testing.T) {
	r := start(t, "")
	r.connect("Galway")
	before := r.server.Requests.Load()
	if r.Plan("what's the weather in Tokyo"); r.server.Requests.Load() != before {
		t.Error("a dry run reached the service")
	}
	r.Expect("what's the weather in Tokyo", weather.Action, "Tokyo, Japan")
	r.Expect("and tomorrow", weather.Action, "Tomorrow in Tokyo", "24°C")
	r.Expect("weather in Paris", weather.Action, "Paris, France")
	r.Expect("weather in Paris Texas", weather.Action, "Paris, Texas", "°C")
	r.Expect("weather in Paris Peru", weather.Action, "can't find")
	r.server.Close()
	r.Expect("weather in Tokyo", weather.Action, "can't reach")
}

func TestUnitsFollowTheSettingThenTheRegionThenThePlace(t *testing.T) {
	r := start(t, "")
	r.connect("Paris, TX")
	r.Expect("weather tomorrow", weather.Action, "75°F")
	r.set(settings.WeatherUnits, "metric")
	r.Expect("weather tomorrow", weather.Action, "24°C")
	r = start(t, "GB")
	r.connect("Paris, Texas")
	r.Expect("how windy is it", weather.Action, "10 mph")
	r.Expect("weather tomorrow", weather.Action, "24°C")
}

func TestFaultsOfTheService(t *testing.T) {
	r := start(t, "")
	_, err := r.services.Check(t.Context(), connections.Connection{Kind: weather.Kind, Address: "Nowhere"}, "")
	if problem.Of(err).Code != connections.BadAddress {
		t.Errorf("an unknown place gives %v", err)
	}
	c := r.connect("Galway")
	if !slices.Equal(c.Hosts, []string{r.server.Listener.Addr().String()}) {
		t.Errorf("it may reach %v", c.Hosts)
	}
	r.server.BreakOff.Store(true)
	if _, err := r.services.Refresh(t.Context(), c.ID); !connections.Offline(err) {
		t.Errorf("half a forecast gives %v", err)
	}
	r.Expect("weather tomorrow", weather.Action, "24°C", "can't reach")
	r.server.BreakOff.Store(false)
	r.server.Sparse.Store(true)
	r.connect("Galway")
	r.Expect("weather tomorrow", weather.Action, "24°C", "!clear")
	r.Expect("will it rain tomorrow", weather.Action, "doesn't give")
}

func TestCurrencies(t *testing.T) {
	const action = "convert.currency"
	r := start(t, "IE")
	r.Expect("100 dollars in euros", action, "isn't connected")
	r.set(settings.RatesBaseURL, r.server.URL)
	r.server.NoRates.Store(true)
	r.connect("Galway")
	r.Expect("100 dollars in euros", action, "exchange rates yet")
	r.server.NoRates.Store(false)
	r.connect("Galway")
	for text, want := range map[string]float64{
		"100 dollars in euros":                   80,
		"convert 20 pounds to dollars":           31.25,
		"how many yen is five euros":             800,
		"how many dollars to the euro":           1.25,
		"what's $50 in Canadian dollars":         60,
		"exchange rate between the euro and GBP": 0.8,
	} {
		if got := r.Expect(text, action, "March 3").Slots.Value; got == nil || *got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
	r.Expect("10 euros in dollars", action, "10 euros is 12.50 US dollars")
	r.Expect("and in yen", action, "1,600 Japanese yen")
	r.Expect("10 euros in naira", action, "no rate for Nigerian naira")
	r.Expect("10 pounds in kilos", "convert.units", "4.54")
	reply := r.MustDo(action, `{"from":"EUR","to":"doubloons"}`).Reply
	if reply != `I don't know a currency called "doubloons".` {
		t.Error(reply)
	}
}

func BenchmarkForecast(b *testing.B) {
	r := start(b, "")
	r.connect("Galway")
	for b.Loop() {
		r.Plan("what's the weather this week")
	}
}
