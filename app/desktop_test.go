package app_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/internal/modelfiles"
	"max/internal/paths"
	"max/internal/testkit"
	"max/voice/audio"
)

// desktop is the real window among the real parts of a Linux desktop, on a display and buses of its own.
type desktop struct {
	*program
	screen  *testkit.ScreenReader
	room    *testkit.Room
	mirror  *mirror
	models  string
	turns   *resident
	window  string // its X id
	outside string // a folder of the person's
	sample  int    // where on the room's tape a voice's sample was asked for
}

// TestOnARealDesktop checks what a browser cannot reach. The steps share one window, so they run in order.
func TestOnARealDesktop(t *testing.T) {
	d := openDesktop(t)
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"first run", d.pauseAndResumeTheDownload},
		{"typing", d.typeARequest},
		{"drops", d.dropFilesAndALink},
		{"dialogs", d.useTheDialogs},
		{"the typed request's reply", d.hearTheReply},
		{"another voice", d.chooseAVoice},
		{"key store", d.keepAKey},
		{"its sample", d.hearTheSample},
		{"notifications", d.answerNotifications},
	} {
		start := time.Now()
		step.run()
		t.Logf("%s: passed in %.1f s", step.name, time.Since(start).Seconds())
	}
	d.run("audit", "verify")
}

// openDesktop starts MAX with every core model but the embedder.
func openDesktop(t *testing.T) *desktop {
	display := testkit.Display(t)
	d := &desktop{screen: testkit.NewScreenReader(t, display), room: testkit.NewRoom(t, 48000)}
	d.mirror, d.models, d.outside = newMirror(t), t.TempDir(), t.TempDir()
	testkit.Keyring(t)
	d.program = newProgram(t, slices.Concat(d.room.Env, d.screen.Env, []string{
		"DISPLAY=" + display, "MAX_MODELS=" + d.models, "HF_ENDPOINT=" + d.mirror.URL,
		"HOME=" + t.TempDir(), "XDG_DATA_HOME=", "XDG_CONFIG_HOME=", "GSETTINGS_BACKEND=memory",
	})...)
	for _, set := range []modelfiles.Set{modelfiles.Recognizer, modelfiles.Voice} {
		d.must(os.Symlink(set.Path(""), d.inModels(set.Path(""))))
	}
	_, d.turns = d.showWindow()
	d.window = d.find("^MAX$")
	return d
}

func (d *desktop) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desktop) inModels(usual string) string {
	return filepath.Join(d.models, strings.TrimPrefix(usual, paths.Models()))
}

func (d *desktop) tool(name string, args ...string) string {
	d.t.Helper()
	command := exec.Command(name, args...)
	command.Env = d.env
	out, err := command.CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %v: %v: %s", name, args, err, out)
	}
	return string(out)
}

func (d *desktop) visible(title string) (id string) {
	id, _ = d.xdotool("search", "--onlyvisible", "--limit", "1", "--name", title)
	return id
}

func (d *desktop) find(title string) (id string) {
	d.t.Helper()
	testkit.Eventually(d.t, "the window "+title, func() bool { id = d.visible(title); return id != "" })
	return id
}

// enter types a line into the window. With no window manager, nothing else gives it the keyboard.
func (d *desktop) enter(text string) {
	d.tool("xdotool", "windowfocus", "--sync", d.window, "type", "--delay", "4", text)
	d.tool("xdotool", "key", "Return")
}

func (d *desktop) file(name, text string) string {
	path := filepath.Join(d.outside, name)
	d.must(os.MkdirAll(filepath.Dir(path), 0o700))
	d.must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// mirror serves the embedder and the voice John. It stalls part of the way through its first answer.
type mirror struct {
	*httptest.Server
	requests transcript
}

const beforeStall = 5_000_000

func newMirror(t *testing.T) *mirror {
	john := modelfiles.VoiceOf("john").Set
	testkit.Models(t, modelfiles.Embedder, john)
	m := &mirror{}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, first := path.Base(r.URL.Path), m.requests.String() == ""
		_, _ = m.requests.Write([]byte(name + " " + r.Header.Get("Range") + "\n"))
		file := modelfiles.Embedder.Path(name)
		if strings.Contains(name, "john") {
			file = john.Path(name)
		}
		if !first {
			http.ServeFile(w, r, file)
			return
		}
		content, _ := os.ReadFile(file)
		_, _ = w.Write(content[:beforeStall])
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
		_, _ = m.requests.Write([]byte("hung up\n"))
	}))
	t.Cleanup(m.Close)
	return m
}

func (d *desktop) await(what string, output *transcript) {
	d.t.Helper()
	testkit.Eventually(d.t, what, func() bool { return strings.Contains(output.String(), what) })
}

func (d *desktop) pauseAndResumeTheDownload() {
	d.screen.Press("Download")
	testkit.Eventually(d.t, "the first part", func() bool {
		part, err := os.Stat(d.inModels(modelfiles.Embedder.Path("model_quantized.onnx.part")))
		return err == nil && part.Size() == beforeStall
	})
	d.screen.Press("Pause")
	d.await("hung up", &d.mirror.requests)
	d.screen.Press("Resume the download")
	d.await("model.safetensors", &d.mirror.requests) // the next model, which the mirror lacks
	if asked := d.mirror.requests.String(); !strings.Contains(asked, "bytes="+strconv.Itoa(beforeStall)+"-") {
		d.t.Errorf("the download did not go on where it stopped:\n%s", asked)
	}
	if rows := d.rows("setup.install"); len(rows) != 1 || !strings.Contains(rows[0].What, modelfiles.Embedder.Name) {
		d.t.Errorf("%+v", rows)
	}
}

func (d *desktop) typeARequest() {
	d.tool("xdotool", "windowfocus", "--sync", d.window, "key", "ctrl+l")
	d.enter("set a timer for 45 minutes")
	d.await(`"seconds":2700`, &d.turns.stdout)
	if rows := d.rows("timer.set"); rows[0].Actor != audit.Window {
		d.t.Errorf("%+v", rows)
	}
}

// hearTheReply comes some steps after the request, so that nothing waits for the speaker.
func (d *desktop) hearTheReply() {
	if said := words(d.t, reply(d.t, d.room, 0)); !strings.Contains(said, "minutes") {
		d.t.Errorf("the speaker said %q", said)
	}
}

// drop drags addresses from another program to the window's sidebar.
func (d *desktop) drop(addresses ...string) {
	var events transcript
	source := exec.Command("/usr/bin/python3", append([]string{"testdata/drag.py"}, addresses...)...)
	source.Env, source.Stdout = append(slices.Clone(d.env), "NO_AT_BRIDGE=1"), &events
	d.must(source.Start())
	defer func() {
		_ = source.Process.Kill()
		_ = source.Wait()
	}()
	moveUntil := func(event, window string, y int) {
		step := 0
		testkit.Eventually(d.t, "the drag source's "+event, func() bool {
			step++
			d.tool("xdotool", "mousemove", "--window", window, strconv.Itoa(20+step%2*40), strconv.Itoa(y))
			return strings.Contains(events.String(), event)
		})
	}
	from := d.find("^drag source$")
	d.tool("xdotool", "mousemove", "--window", from, "40", "20", "mousedown", "1")
	moveUntil("dragging", from, 50)
	moveUntil("accepted", d.window, 450)
	d.tool("xdotool", "mouseup", "1")
	d.await("ended", &events)
}

func (d *desktop) dropFilesAndALink() {
	address := func(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }
	d.drop(d.mirror.URL + "/a-page")
	d.drop(address(d.file("Zoë's 100% plan.txt", "The kayak is in the north shed.")),
		address(filepath.Dir(d.file("boiler/service.md", "The boiler was serviced in May."))))
	d.screen.Read("Zoë's 100% plan.txt")
	d.screen.Read("service.md")
	if strings.Contains(d.mirror.requests.String(), "a-page") {
		d.t.Error("the window went to a link that was dropped on it")
	}
	if rows := d.rows("read.add"); len(rows) != 1 {
		d.t.Errorf("%+v", rows)
	}
}

// choose presses a button, and answers its dialog with a path, or with none dismisses it.
func (d *desktop) choose(button, title, path string) {
	d.screen.Press(button)
	dialog := d.find(title)
	if path == "" {
		d.tool("xdotool", "windowfocus", "--sync", dialog, "key", "Escape")
	} else {
		// GTK takes no typed folder while it shows the recent files.
		d.tool("xdotool", "windowfocus", "--sync", dialog, "key", "alt+Home", "ctrl+l")
		d.screen.Fill(path)
	}
	testkit.Eventually(d.t, "the dialog to close", func() bool {
		if closed := d.visible(title) == ""; closed || path == "" {
			return closed
		}
		// GTK ignores a Return that comes before it has checked the path.
		_, _ = d.xdotool("sleep", "0.2", "windowfocus", dialog, "key", "Return")
		return false
	})
}

func (d *desktop) useTheDialogs() {
	d.choose("Add files", "^Choose files", "")
	d.choose("Add files", "^Choose files", d.file("lease/rent.txt", "The rent is due on the third."))
	d.screen.Read("rent.txt")
	d.choose("Add a folder", "^Choose a folder", filepath.Dir(d.file("car/tyres.txt", "The tyres are new.")))
	d.screen.Read("tyres.txt")
	if rows := d.rows("read.add"); len(rows) != 3 {
		d.t.Errorf("%+v", rows)
	}
	// The embedder came after MAX had started, and only it can join these words.
	testkit.Eventually(d.t, "a search by meaning", func() bool {
		return strings.Contains(d.run("search", "-k", "1", "canoe"), "kayak")
	})

	d.screen.Press("Settings")
	d.screen.Press("General")
	backup := filepath.Join(d.outside, "my copy"+audit.BackupSuffix)
	d.choose("Back up now", "^Back up MAX$", backup)
	testkit.Eventually(d.t, "the backup", func() bool {
		info, err := os.Stat(backup)
		return err == nil && info.Size() > 0
	})
}

func (d *desktop) chooseAVoice() {
	d.run("config", "set", "voice.name", "john")
	d.ask("Siobhan is pronounced banana")
	said := filepath.Join(d.outside, "said.wav")
	d.run("say", "--out", said, "This is a Siobhan. I like Siobhan bread.")
	sound, err := audio.ReadWAV(said)
	d.must(err)
	if heard := words(d.t, sound.At(audio.Rate).Samples); !strings.Contains(heard, "banana") {
		d.t.Errorf("a taught name was said as %q", heard)
	}
	if used, _ := filepath.Glob(d.inModels(modelfiles.VoiceOf("john").Network()) + ".*.prepared-*"); len(used) == 0 {
		d.t.Error("the new voice was never loaded")
	}
	d.screen.Press("Voice")
	d.sample = len(d.room.Tape())
	d.screen.Press("Hear John")
}

func (d *desktop) hearTheSample() {
	testkit.Eventually(d.t, "the sample", func() bool {
		first, last := sounding(d.room.Tape()[d.sample:])
		return last-first > testkit.RoomRate
	})
}

func (d *desktop) keepAKey() {
	const key = "not-a-real-key-4471"
	stored := func() string { return d.tool("secret-tool", "search", "service", "MAX", "username", "google") }
	d.screen.Press("Cloud")
	d.screen.Press("Set key for Google")
	d.screen.Read("It goes to the system’s key store")
	d.enter(key)
	d.screen.Read("A key is in the system’s key store")
	if !strings.Contains(stored(), key) || strings.Contains(d.run("audit", "log", "--json"), key) {
		d.t.Errorf("the key must be in the key store alone, which has %q", stored())
	}
	d.screen.Press("Remove the Google key")
	testkit.Eventually(d.t, "the key to go", func() bool { return !strings.Contains(stored(), key) })
}

func (d *desktop) answerNotifications() {
	// The daemon starts after MAX, as it may at login.
	config := d.file("dunstrc", "[global]\nmarkup = full\n[urgency_normal]\ntimeout = 0\n")
	testkit.Daemon(d.t, d.env, "org.freedesktop.Notifications", "dunst", "-config", config)
	for _, label := range []string{"tea", "Bo's R&D"} {
		d.run("do", "timer.set", `{"seconds": 1, "label": "`+label+`"}`)
	}
	d.tool("xdotool", "windowunmap", "--sync", d.window)
	testkit.Eventually(d.t, "two notifications", func() bool {
		return d.tool("dunstctl", "count", "displayed") == "2\n"
	})

	raised := func() bool {
		shown, _ := d.xdotool("search", "--onlyvisible", "--name", "^MAX$")
		return slices.Contains(strings.Fields(shown), d.window)
	}
	d.tool("dunstctl", "close")
	d.tool("xdotool", "sleep", "0.3")
	if raised() {
		d.t.Error("dismissing a notification raised the window")
	}
	d.tool("dunstctl", "action", "0")
	testkit.Eventually(d.t, "a click to raise the window", raised)
	d.tool("dunstctl", "close-all")
	if shown := d.tool("dunstctl", "history"); !strings.Contains(shown, "Bo's R&amp;D") {
		d.t.Errorf("the notifications were %s", shown)
	}
}
