package media_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"max/audit"
	"max/audit/settings"
	"max/internal/problem"
	"max/providers/player"
	"max/tiers/skills/skilltest"
)

// TestSound runs its parts in turn on one desktop.
func TestSound(t *testing.T) {
	d := newDesktop(t)
	for _, part := range []struct {
		name string
		test func(*testing.T)
	}{
		{"music is found by its tags", d.findMusic},
		{"MAX's own player plays and obeys", d.playMusic},
		{"another player obeys over the bus", d.steerAnother},
		{"a book goes on where it stopped", d.playBook},
		{"a podcast goes on where it stopped", d.playPodcast},
		{"stations play", d.playRadio},
		{"streams obey the network policy", d.guardStreams},
		{"with nothing to play, the reply says what is lacking", d.lackEverything},
		{"loose words are understood", d.understand},
		{"the volume meant is that of what is playing", d.turnItDown},
		{"other sound is lowered and put back", d.lowerOthers},
	} {
		t.Run(part.name, part.test)
	}
}

const play = "media.play"

func (d *desktop) findMusic(t *testing.T) {
	r := d.talk(t, nil)
	for request, want := range map[string]string{
		"play harbour lights":                        "Playing The Harbour Lights.",
		"play something by zoe":                      "Playing Zoë Marsh.",
		"play salt and rope":                         "Playing the album Salt & Rope by The Harbour Lights.",
		"play ninety nine lanterns":                  "Playing 99 Lanterns (Live) by Zoë Marsh.",
		"play the song stand by the door":            "Playing Stand by the Door by The Harbour Lights.",
		"play the song low tide by zoe marsh":        "Playing Low Tide by Zoë Marsh.",
		"play low tide":                              "Which one: The Harbour Lights or Zoë Marsh?",
		"play music by the harbor lites":             "I can't find the harbor lites in your music.",
		"play music by the harbor lights":            "Do you mean The Harbour Lights?",
		"play the song lanterns":                     "Do you mean 99 Lanterns (Live)?",
		"play the song dust by zoe marsh":            "I can't find dust by zoe marsh in your music.",
		"play some rock":                             "Playing rock.",
		"play the eighties":                          "Playing music from the eighties.",
		"play my rainy day playlist":                 "Playing the playlist Rainy Day.",
		"play old tapes":                             "Playing Old Tapes.",
		"what playlists do I have":                   "You have 1 playlist: Rainy Day.",
		"play the album " + strings.Repeat("x", 300): "That name is too long",
	} {
		if got := r.Plan(request).Reply; !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", request, got, want)
		}
	}
	r.Doubt = func(string) float64 { return 1 }
	if got := r.Plan("play something by Zoey Marsh").Reply; !strings.HasPrefix(got, "Playing Zoë Marsh.") {
		t.Errorf("a misheard artist gave %q", got)
	}
	if got := r.media.Artists(); !slices.Equal(got, []string{"The Harbour Lights", "Zoë Marsh", "Old Tapes"}) {
		t.Errorf("the artists are %q", got)
	}
}

func (d *desktop) playMusic(t *testing.T) {
	r := d.talk(t, nil)
	r.Expect("play salt and rope", play, "Playing the album")
	d.awaitSound(t, true)
	r.Expect("what's playing", "media.status", "Low Tide by The Harbour Lights, from Salt & Rope.")
	r.obeys(d)
	r.Expect("skip to one minute", "media.seek")
	r.Expect("pause", "media.pause")
	r.Expect("how long is left", "media.status", "left")
	r.Expect("play it again", "media.seek", "From the start.")
	r.expectAt("Low Tide", 0)
	d.awaitSound(t, true)
	r.Expect("next", "media.next", "Stand by the Door")
	r.Expect("next", "media.next", "nothing after this one")
	r.Expect("shuffle", "media.shuffle", "Shuffle is on.") // Debian's mpv-mpris misreports it, so only here
	r.Expect("next", "media.next", "Low Tide")
	r.Expect("shuffle off", "media.shuffle", "Shuffle is off.")

	r.Expect("play my rainy day playlist", play)
	r.expectAt("99 Lanterns (Live)", 0)
	r.Expect("skip", "media.next", "Low Tide by The Harbour Lights") // the file outside the folder is left out
	r.Expect("play low tide", play, "Which one")
	r.Expect("zoe", play, "Playing Low Tide by Zoë Marsh")
	r.Expect("stop", "media.pause", "Paused")
	r.Expect("play broken", play, "I couldn't play that", "!Playing")
	r.Expect("play dust", play, "Playing Dust by Old Tapes")
	r.media.Close()
	d.awaitSound(t, false)
}

// obeys gives every command to a player that is on the first track of Salt & Rope.
func (r *rig) obeys(d *desktop) {
	r.Expect("pause", "media.pause", "Paused.")
	d.awaitSound(r.t, false)
	r.Expect("pause the music", "media.pause", "already")
	r.Expect("skip to one minute", "media.seek", "1 minute in.")
	r.Expect("rewind forty seconds", "media.seek", "Back 40 seconds.")
	r.expectAt("Low Tide", 20)
	r.Expect("undo", "control.undo")
	r.expectAt("Low Tide", 60)
	r.Expect("skip ahead ten minutes", "media.seek", "past the end")
	r.Expect("resume", "media.resume", "Resumed.")
	d.awaitSound(r.t, true)
	r.Expect("next song", "media.next", "Stand by the Door by The Harbour Lights.")
	r.Expect("previous song", "media.previous", "Low Tide by The Harbour Lights.")
	r.Expect("repeat this song", "media.repeat", "Repeating this track.")
	if p := r.playing(); p.Repeat != player.RepeatOne {
		r.t.Errorf("%+v", p)
	}
	r.Expect("repeat off", "media.repeat", "off")
}

func (d *desktop) steerAnother(t *testing.T) {
	r := d.talk(t, nil)
	d.otherPlayer(t)
	r.obeys(d)
	r.Expect("set a timer for ten minutes", "timer.set")
	r.Expect("pause it", "timer.pause")
	r.Expect("pause", "media.pause")
	r.Expect("undo", "control.undo")
	if got := otherState(t).Status; got != player.Playing {
		t.Errorf("after the undo it is %s", got)
	}
	r.Expect("play dust", play)
	r.Expect("pause", "media.pause")
	d.awaitSound(t, false) // so the other gave way
	r.Expect("resume", "media.resume")
	r.expectAt("Dust", 0)
}

func (d *desktop) playBook(t *testing.T) {
	const book = "media.audiobook"
	r := d.talk(t, nil)
	r.Expect("play my audiobook", book, "Playing The Long Walk")
	r.Expect("next chapter", "media.next", "part 10")
	r.Expect("skip to one minute", "media.seek")
	r.Expect("shuffle", "media.shuffle", "only music")
	r.relaunch()
	r.Expect("resume playing", "media.resume", "Resuming The Long Walk")
	r.expectAt("part 10", 60)
	r.MustDo(book, `{"chapter": 1}`)
	r.expectAt("part 2", 0)
	if got, err := r.Do(book, `{"chapter": 3}`); err == nil {
		t.Errorf("got %q", got.Reply)
	}
}

func (d *desktop) playPodcast(t *testing.T) {
	const podcast = "media.podcast"
	s, r := d.site(t), d.talk(t, nil)
	must(t, r.connect("podcast", s.URL+"/feed", ""))
	r.Expect("play the latest episode of tide talk", podcast, "Playing Tide Talk: Buoys.")
	d.awaitSound(t, true)
	r.Expect("skip to one minute", "media.seek")
	r.Expect("next", "media.next", "no newer episode")
	r.Expect("previous", "media.previous", "Knots")
	r.relaunch()
	r.Expect("continue my podcast", podcast, "Knots")
	r.Expect("go back to my podcast", podcast, "Knots")
	r.Expect("play the latest tide talk", podcast, "Resuming Tide Talk: Buoys.")
	r.expectAt("Buoys", 60)
	r.MustDo("media.seek", `{"to": 119}`)
	r.Expect("play my podcast", podcast, "Playing Tide Talk: Buoys.") // it was heard to its end
	r.expectAt("Buoys", 0)
}

func (d *desktop) playRadio(t *testing.T) {
	const radio = "media.radio"
	s, r := d.site(t), d.talk(t, nil)
	must(t, r.connect("radio", s.URL+"/list.pls", ""))
	must(t, r.connect("radio", s.URL+"/stream", `"name": "Radio 4"`))
	r.Expect("play the radio", radio, "Which one: Quay FM or Radio 4?")
	r.Expect("radio four", radio, "Playing Radio 4.")
	d.awaitSound(t, true)
	r.Expect("rewind", "media.seek", "can't")
	r.Expect("next", "media.next", "Playing Quay FM.")
	r.Expect("turn off the radio", "media.pause")
	r.Expect("play the radio", radio, "Playing Quay FM.")
	for _, address := range []string{s.URL + "/page", s.URL + "/live.m3u8", s.URL + "/feed", "file:///nowhere.mp3"} {
		if err := r.connect("radio", address, ""); codeOf(err) != "bad_address" {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func codeOf(err error) problem.Code {
	if err == nil {
		return ""
	}
	return problem.Of(err).Code
}

func (d *desktop) guardStreams(t *testing.T) {
	s, r := d.site(t), d.talk(t, nil)
	if err := r.connect("radio", s.URL+"/away", ""); codeOf(err) != "host_refused" {
		t.Errorf("a redirect: %v", err)
	}
	must(t, r.connect("podcast", s.URL+"/feed", ""))
	s.moved.Store(true)
	r.Expect("play my podcast", "media.podcast", "0.0.0.0, which isn't an allowed host")
	must(t, r.connect("radio", s.URL+"/disguised", `"name": "Trick"`))
	r.Expect("play trick", "media.radio", "I couldn't play that")
	if n := s.strays.Load(); n > 0 {
		t.Errorf("%d requests strayed", n)
	}

	must(t, r.connect("radio", s.URL+"/away", `"hosts": "0.0.0.0"`))
	r.Expect("play quay fm", "media.radio", "Playing Quay FM.")
	r.offline.Store(true)
	r.Expect("play quay fm", "media.radio", "offline")
}

func (d *desktop) lackEverything(t *testing.T) {
	r := d.talk(t, nil)
	_, err := settings.Set(r.Log, audit.Window, settings.MusicFolder.Key, t.TempDir())
	must(t, err)
	r.Expect("play some music", play, "no music", "Settings")
	r.Expect("play the radio", "media.radio", "no radio stations")
	r.Expect("play my podcast", "media.podcast", "no podcasts")
	r.Expect("play my audiobook", "media.audiobook", "no audiobooks")
	r.Expect("next song", "media.next", "Nothing is playing.")
	for action, args := range map[string]string{
		"media.pause": `{}`, "media.seek": `{"by": 1e300}`, "media.repeat": `{"mode": "twice"}`,
	} {
		if got, err := r.Do(action, args); err == nil {
			t.Errorf("%s: got %q", action, got.Reply)
		}
	}
	r = d.talk(t, nil)
	t.Setenv("PATH", t.TempDir())
	r.Expect("play some music", play, "mpv, which isn't installed")
}

func (d *desktop) understand(t *testing.T) {
	r := d.talk(t, skilltest.Classifier(t))
	for request, want := range map[string]string{
		"I want to listen to some folk music":     "media.play Playing folk.",
		"play low tide by zoe marsh":              "media.play Playing Low Tide by Zoë Marsh.",
		"play yellow submarine by the beatles":    "media.play I can't find yellow submarine by the beatles",
		"put a radio station on for me":           "media.radio You have no radio stations",
		"carry on with my audiobook from earlier": "media.audiobook Playing The Long Walk",
		"give this song five stars":               "media.other I don't keep likes or ratings.",
	} {
		if got := r.Plan(request); !strings.HasPrefix(fmt.Sprint(got.Skill, " ", got.Reply), want) {
			t.Errorf("%q: got %s %q, want %q", request, got.Skill, got.Reply, want)
		}
	}
}
