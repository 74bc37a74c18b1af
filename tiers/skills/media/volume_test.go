package media_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"max/internal/testkit"
	"max/providers/mixer"
	"max/tiers/skills/volume"
)

// The volume skill's work on other sound is tested here, where there are players to make some.

func (d *desktop) turnItDown(t *testing.T) {
	r := d.talk(t, nil)
	speakerIs := func(want string) {
		t.Helper()
		got := run(t, "pactl", "get-sink-volume", "speaker") + run(t, "pactl", "get-sink-mute", "speaker")
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	r.Expect("turn it down", "volume.down", "Volume, 70 percent.")
	speakerIs("100%")
	r.Expect("set the computer volume to 60", "volume.set", "Computer volume, 60 percent.")

	d.otherPlayer(t)
	d.awaitSound(t, true)
	r.Expect("turn it down", "volume.down", "Computer volume, 50 percent.")
	speakerIs(" 50%")
	r.Expect("undo", "control.undo")
	speakerIs(" 60%")
	r.Expect("speak up", "volume.up", "Volume, 80 percent.")
	r.Expect("a bit more", "volume.up", "Volume, 90 percent.")
	if got := r.MustDo("volume.down", `{}`).Reply; got != "Volume, 80 percent." {
		t.Errorf("the action by itself means the voice, but got %q", got)
	}
	r.Expect("mute", "volume.mute", "The computer is muted.")
	speakerIs("Mute: yes")
	r.Expect("pause", "media.pause")
	r.Expect("unmute", "volume.unmute", "Computer volume, 60 percent.")
	speakerIs("Mute: no")
	r.Expect("turn the music up all the way", "volume.set", "Computer volume, 100 percent.")
}

var streamVolume = regexp.MustCompile(`Sink Input #(\d+)(?s:.*?)Volume:.*?(\d+)%`)

func (d *desktop) lowerOthers(t *testing.T) {
	run(t, "pactl", "load-module", "module-stream-restore") // as on any desktop
	stream := func() []string {
		return append(streamVolume.FindStringSubmatch(run(t, "pactl", "list", "sink-inputs")), "", "", "")
	}
	await := func(percent string) {
		t.Helper()
		testkit.Eventually(t, "a volume of "+percent, func() bool { return stream()[2] == percent })
	}
	start := func(dir string) (chan<- bool, func()) {
		ctx, cancel := context.WithCancel(t.Context())
		low, done := make(chan bool), make(chan struct{})
		go func() {
			defer close(done)
			volume.LowerOthers(ctx, mixer.System{}, dir, low)
		}()
		return low, func() {
			cancel()
			<-done
		}
	}
	dir := t.TempDir()
	low, quit := start(dir)
	defer quit()
	first := d.otherPlayer(t)
	run(t, "pactl", "set-sink-input-volume", stream()[1], "80%")
	low <- true
	await("40")
	low <- false
	await("80")

	// What goes into a virtual microphone may be the person's own voice.
	run(t, "pactl", "move-sink-input", stream()[1], "room")
	if streams, err := (mixer.System{}).Streams(t.Context()); len(streams) > 0 || err != nil {
		t.Errorf("it would lower %+v (%v)", streams, err)
	}
	run(t, "pactl", "move-sink-input", stream()[1], "speaker")

	// A program that ends while it is low comes back low, and is raised then.
	low <- true
	await("40")
	first.Stop(time.Second)
	low <- false
	d.otherPlayer(t)
	await("80")

	// A crash leaves the file as it is now. Quitting puts the volume back, so the test lowers it again.
	low <- true
	await("40")
	crashed := t.TempDir()
	must(t, os.CopyFS(crashed, os.DirFS(dir)))
	quit()
	await("80")
	run(t, "pactl", "set-sink-input-volume", stream()[1], "40%")
	low, quit = start(crashed)
	await("80")

	low <- true
	await("40")
	run(t, "pactl", "set-sink-input-volume", stream()[1], "65%")
	quit()
	left, _ := os.ReadFile(filepath.Join(crashed, "lowered.json"))
	if stream()[2] != "65" || string(left) != "[]" {
		t.Errorf("the person's own 65%% became %s%%, with %s owed", stream()[2], left)
	}
}
