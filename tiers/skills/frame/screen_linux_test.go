package frame_test

import (
	"image/png"
	"os"
	"testing"

	"max/internal/testkit"
	"max/tiers/skills/control"
	"max/tiers/skills/frame"
	"max/tiers/skills/skilltest"
)

func TestAFrameIsSavedAndUndoRemovesIt(t *testing.T) {
	talk := skilltest.New(t, frame.New, control.New)
	t.Setenv("XDG_SESSION_TYPE", "x11")
	t.Setenv("DISPLAY", "")
	talk.Expect("take a screenshot", "frame.capture", "can't see a screen")

	t.Setenv("DISPLAY", testkit.Display(t))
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
