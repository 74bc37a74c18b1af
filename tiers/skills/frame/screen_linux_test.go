package frame_test

import (
	"bufio"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"max/tiers/skills/control"
	"max/tiers/skills/frame"
	"max/tiers/skills/skilltest"
)

func TestAFrameIsSavedAndUndoRemovesIt(t *testing.T) {
	talk := skilltest.New(t, frame.New, control.New)
	t.Setenv("XDG_SESSION_TYPE", "x11")
	t.Setenv("DISPLAY", "")
	talk.Expect("take a screenshot", "frame.capture", "can't see a screen")

	t.Setenv("DISPLAY", display(t))
	path := talk.Expect("capture the screen", "frame.capture", "Captured").Slots.Label
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if picture, err := png.DecodeConfig(file); err != nil || picture.Width != 1280 || picture.Height != 900 {
		t.Errorf("the frame is %+v: %v", picture, err)
	}
	talk.Expect("undo that", "control.undo")
	if _, err := os.Stat(path); !os.IsNotExist(err) {
		t.Errorf("the frame is still there: %v", err)
	}
}

// display starts an X server for the test, and returns its name.
func display(t *testing.T) string {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("%v; `make test` installs it", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return ":" + strings.TrimSpace(number)
}
