// Package frame is the skill of saving a picture of the screen in the data folder.
package frame

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/kbinani/screenshot"

	"max/audit"
	"max/internal/pattern"
	"max/tiers/router"
	"max/tiers/skill"
)

//go:embed *.txt
var data embed.FS

// Skill declares the screen capture.
var Skill = router.Skill{
	Data:  data,
	Verbs: map[string]router.Verb{"frame.capture": capture},
	Deeds: map[string]string{"frame.capture": "capture the screen"},
	Help:  []router.Help{{Family: "frame", Topic: "screenshots", Try: []string{"take a screenshot"}}},
	Open: func(log *audit.Log) {
		log.HandleUndo(undoer, func(_ *audit.Tx, data json.RawMessage) error {
			var name string
			if err := json.Unmarshal(data, &name); err != nil {
				return err
			}
			if err := os.Remove(path(log, name)); !errors.Is(err, os.ErrNotExist) {
				return err
			}
			return nil
		})
	},
}

const undoer = "frame.remove"

var screenWord = pattern.Must(`screen|screens|screenshot|screengrab|screencap|frame|desktop|display|monitor`)

func path(log *audit.Log, name string) string {
	return filepath.Join(log.Dir(), "frames", filepath.Base(name))
}

func capture(c router.Call) (skill.Plan, bool) {
	if !c.Has(screenWord) {
		return skill.Plan{}, false
	}
	var all image.Rectangle
	for i := range screenshot.NumActiveDisplays() {
		all = all.Union(screenshot.GetDisplayBounds(i))
	}
	if all.Empty() {
		return skill.Plan{Ending: skill.Closed, Answer: skill.Answer{Status: skill.Failed,
			Reply: "I can't see a screen. Start me from your desktop, and ask again."}}, true
	}
	// The row's number keeps two frames of one second apart.
	name := fmt.Sprintf("%s-%d.png", c.Now.Format("2006-01-02-150405"), c.Log.Seq()+1)
	file := path(c.Log, name)
	return skill.Plan{Ending: skill.Closed, Slots: skill.Slots{Label: file}, Answer: skill.Answer{
		Reply: "Captured. It's in the frames folder, with my data.", Sources: []skill.Source{{Path: file}},
		Act: func(tx *audit.Tx) error {
			if err := save(all, file); err != nil {
				return fmt.Errorf("the screen was not captured: %w", err)
			}
			return tx.OnUndo(undoer, name)
		}}}, true
}

func save(area image.Rectangle, file string) error {
	picture, err := screenshot.CaptureRect(area)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, encoded.Bytes(), 0o600)
}
