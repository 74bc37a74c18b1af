package home_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/internal/problem"
	ha "max/providers/home"
	"max/providers/home/hometest"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/home"
	"max/tiers/skills/skilltest"
	"max/tiers/turn"
	"max/tiers/understanding/classify"
)

var device = hometest.Device

func in(area string, e hometest.Entity) hometest.Entity {
	e.Area = area
	return e
}

func with(e hometest.Entity, change func(*hometest.Entity)) hometest.Entity {
	change(&e)
	return e
}

var places = []ha.Place{
	{ID: "hall", Name: "Hall"}, {ID: "bedroom", Name: "Bedroom"}, {ID: "master", Name: "Master Bedroom"},
	{ID: "garage", Name: "Garage"},
}

func house(t testing.TB) (*rig, *hometest.StandIn) {
	return furnished(t, places,
		in("hall", device("light", "Pendant", "")), in("hall", device("light", "Fan Light", "")),
		in("hall", device("fan", "Hall Fan", "")), in("hall", device("media_player", "Hall", "")),
		in("hall", device("sensor", "Light Sensor", "illuminance")),
		in("bedroom", device("light", "Lamp 2", "")), in("master", device("light", "Floor Lamp", "")),
		in("garage", device("switch", "Garage Light", "")), in("garage", device("cover", "Workshop Blind", "blind")),
		in("garage", device("cover", "Up and Over", "garage")), device("switch", "Side Gate", ""),
		device("switch", "Coffee Maker", ""), device("light", "Coffee Table Lamp", ""), device("script", "Leave", ""),
		with(device("cover", "Every Cover", ""), func(e *hometest.Entity) {
			e.Members = []string{"cover.up_and_over"}
		}),
		with(device("light", "Porch", ""), func(e *hometest.Entity) { e.Deaf = true }),
	)
}

func TestAMisheardDeviceIsMendedIfItsNameIsAboutAsLikely(t *testing.T) {
	r, _ := house(t)
	for nats, mended := range map[float64]bool{1: true, 20: false} {
		r.Doubt = func(string) float64 { return nats }
		if got := r.Plan("turn on the pendent light"); strings.Contains(got.Heard, "Pendant") != mended {
			t.Errorf("at %g nats it was taken as %q: %s", nats, got.Heard, got.Reply)
		}
	}
}

func TestWhichDevicesWordsMean(t *testing.T) {
	r, _ := house(t)
	for text, want := range map[string]string{
		"turn on the hall":                       "Fan Light, Pendant",
		"turn on the hall lights":                "Fan Light, Pendant",
		"turn on the fans":                       "Hall Fan",
		"turn on the fan light":                  "Fan Light",
		"turn on the bed room lights":            "Lamp 2",
		"turn on the master bedroom light":       "Floor Lamp",
		"turn on lamp two":                       "Lamp 2",
		"turn on the garage lights":              "Garage Light",
		"turn on the coffee machine":             "Coffee Maker",
		"turn on the hall and bedroom lights":    "Fan Light, Pendant, Lamp 2",
		"turn on the pendant and the floor lamp": "Pendant, Floor Lamp",
		"close the garage":                       "Up and Over",
		"close the blinds in the garage":         "Workshop Blind",
	} {
		var done home.Done
		plan := r.Plan(text)
		_ = json.Unmarshal(plan.Result, &done)
		var got []string
		for _, c := range done.Devices {
			got = append(got, c.Name)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q means %q (%s), want %s", text, got, plan.Reply, want)
		}
	}
}

func TestAWordThatIsNotExplainedIsAskedAbout(t *testing.T) {
	r, _ := house(t)
	r.hears("turn on the lamp", `Which one: Coffee Table Lamp, Floor Lamp or Lamp 2\?`)
	r.hears("the floor lamp", "Floor Lamp is on.")
	r.hears("turn on the attic fan", `I don't know "the attic fan". Do you mean Hall Fan\?`)
	r.hears("yes", "Hall Fan is on.")
	r.hears("turn on the bedroom fan", "I know of no fan in Bedroom.")
	r.hears("set the pendant to 150 percent", "Pendant goes from 0 to 100 percent.")
}

func TestANumberThatMayBeAnHourIsNotALevel(t *testing.T) {
	r, _ := house(t)
	r.hears("dim the pendant at seven", "I can only work a device now.*")
	r.hears("turn on the pendant at 7", "I can only work a device now.*")
	r.hears("turn on the pendant at 7 percent", "Pendant is on at 7%.")
	r.hears("dim the pendant to seven", "Pendant is already on at 7%.")
}

// certain is a classifier that is sure of one class, and marks no words.
type certain struct {
	class string
	odds  float64
}

func (c *certain) Classify(string, string) (classify.Guess, error) {
	return classify.Guess{Odds: map[string]float64{c.class: c.odds, "talk": 1 - c.odds}}, nil
}

func TestAGuessThatTheWordsDoNotBearOutIsChecked(t *testing.T) {
	guess := &certain{odds: 0.99}
	r, server := newRig(t, guess), hometest.NewStandIn(t, []hometest.Entity{device("light", "Pendant", "")}, nil)
	r.connect(server.Address, hometest.Token, nil)
	for _, c := range [][3]string{
		{"she turned on the pendant", "home.on", "Just to check. Shall I turn on pendant?"},
		{"the pendant is off", "home.off", "Just to check. Shall I turn off pendant?"},
		{"better have the pendant on", "home.off", "Just to check. Shall I turn off pendant?"},
		{"kill the pendant on the double", "home.off", "Pendant is already off."},
		{"the pendant is off so turn it on", "home.on", "Pendant is on."},
	} {
		if guess.class = c[1]; r.Plan(c[0]).Reply != c[2] {
			t.Errorf("%q: %q, want %q", c[0], r.Plan(c[0]).Reply, c[2])
		}
	}
	guess.class, guess.odds = "home.brighter", 0.68
	r.hears("more from the pendant", `Just to check. Shall I adjust Pendant \(on at 20%\)\?`)
}

func TestARefusedTokenIsNotTriedAgainAndAgain(t *testing.T) {
	r, server := newRig(t, nil), hometest.NewStandIn(t, nil, nil)
	r.connect(server.Address, hometest.Token, nil)
	r.reside()
	server.Revoke(hometest.Token)
	r.eventually("the token is refused", func() bool { return server.Refusals() > 0 })
	time.Sleep(time.Second) // a server that is down would be dialled twice more
	if n := server.Refusals(); n > 2 {
		t.Errorf("the token was tried %d times", n)
	}
}

func TestARelayAGroupAndAScriptMayBeWaysIn(t *testing.T) {
	r, server := house(t)
	server.OnCall(func() { t.Error("a service was called") })
	for _, text := range []string{"turn on the side gate", "toggle the side gate", "open every cover", "run leave"} {
		r.hears(text, ".* could let somebody in.*")
	}
}

// No words make a plan that would change a guarded device, other than by closing it.
func TestNoWordsOpenAWayIn(t *testing.T) {
	r, _ := house(t)
	verbs := []string{"open", "turn on", "turn off", "turn up", "turn down", "set", "toggle", "start", "stop", "close"}
	words := strings.Fields(`the all everything garage door gate side cover covers blinds it them and hall switches
		to 50 percent up over leave`)
	r.Say("is the garage open")
	rapid.Check(t, func(t *rapid.T) {
		rest := rapid.SliceOfN(rapid.SampledFrom(words), 1, 4).Draw(t, "words")
		text := rapid.SampledFrom(verbs).Draw(t, "verb") + " " + strings.Join(rest, " ")
		var done home.Done
		_ = json.Unmarshal(r.Plan(text).Result, &done)
		for _, c := range done.Devices {
			if c.Guarded && !slices.Contains([]string{"closed", "stopped"}, c.Goal.State) {
				t.Fatalf("%q would have %s %s", text, c.Name, c.Goal.State)
			}
		}
	})
}

func TestADeviceThatIgnoresTheCallIsNotSaidToObey(t *testing.T) {
	r, server := house(t)
	if got := r.hears("turn on the porch", "Porch didn't do as asked, and is off."); got.Status != turn.Failed {
		t.Errorf("that is %s", got.Status)
	}
	server.OnCall(server.Drop)
	r.hears("turn on the pendant", "Pendant may not have changed: Home Assistant didn't answer.")
	server.OnCall(nil)
	r.hears("undo", "Undone. Pendant is off.")
}

func TestACallThatACrashCutShortIsFoundOutAndCanBeUndone(t *testing.T) {
	r, _ := house(t)
	c := actions.Context{Context: t.Context(), Caller: actions.Caller{Actor: r.Actor}, Now: r.Now}
	call := actions.NewCall("home.on", home.Target{Name: "pendant"})
	r.Actions.Plan(c, call).Run(t.Context(), func(string) {}) // and its result is never stored
	if notices, err := r.Actions.Recover(t.Context()); err != nil || len(notices) > 0 {
		t.Fatalf("%q, %v", notices, err)
	}
	r.hears("undo", "Undone. Pendant is off.")
}

func TestWithNothingConnectedTheReplySaysHow(t *testing.T) {
	r := newRig(t, nil)
	r.Expect("turn off the kitchen lights", "home.off", "isn't connected", "Settings")
	r.Expect("is the back door locked", "home.status", "isn't connected")
	if got := r.Plan("open the window").Skill; got != "" {
		t.Errorf("a window went to %s", got)
	}
}

func TestABadConnectionIsRefusedWithItsCause(t *testing.T) {
	r, server := newRig(t, nil), hometest.NewStandIn(t, nil, places)
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	for _, c := range []struct {
		address, token, room string
		want                 problem.Code
	}{
		{server.Address, "mistyped", "", home.WrongToken},
		{server.Address, hometest.GuestToken, "", home.WrongToken},
		{server.Address, "", "", connections.NoPassword},
		{server.Address, hometest.Token, "attic", connections.BadAddress},
		{site.URL, hometest.Token, "", connections.BadAddress},
		{"ftp://127.0.0.1", hometest.Token, "", connections.BadAddress},
	} {
		options := map[string]string{"room": c.room}
		connection := connections.Connection{Kind: home.Kind, Address: c.address, Options: options}
		if _, err := r.services.Check(t.Context(), connection, c.token); err == nil || problem.Of(err).Code != c.want {
			t.Errorf("%+v: %v", c, err)
		}
	}
	r.connect(server.Address+"/lovelace/0", hometest.Token+"\n", nil)
}

// BenchmarkCommand times a command from the end of the turn to its arrival at the stand-in, in a home
// of 500 lights. The sentence is understood beforehand, as it is during the pause, or else with it.
func BenchmarkCommand(b *testing.B) {
	var lights []hometest.Entity
	for i := range 500 {
		lights = append(lights, device("light", fmt.Sprintf("Lamp %d", i), ""))
	}
	r, server := newRig(b, skilltest.Classifier(b)), hometest.NewStandIn(b, lights, nil)
	r.connect(server.Address, hometest.Token, nil)
	arrived := make(chan time.Time, 1)
	server.OnCall(func() { arrived <- time.Now() })
	for _, way := range []struct {
		name, text string
		ahead      bool
	}{
		{"spoken", "I need lamp 7 switched on", true},
		{"typed-phrasing", "toggle lamp 7", false},
		{"typed-classifier", "I need lamp 7 switched on", false},
	} {
		b.Run(way.name, func(b *testing.B) {
			var took []time.Duration
			for b.Loop() {
				end := time.Now()
				decided := r.Engine.Prepare(b.Context(), tiers.Request{Text: way.text, Actor: r.Actor})
				if way.ahead {
					end = time.Now()
				}
				if record := decided.Finish(func(string) {}); len(arrived) == 0 {
					b.Fatal(record.Reply)
				}
				took = append(took, (<-arrived).Sub(end))
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
