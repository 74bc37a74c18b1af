package media

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"time"

	"max/audit"
	"max/providers/player"
	"max/tiers/actions"
)

const (
	undoer = "media.command"
	// Later than this, the opposite command would no longer put things back.
	undoWithin = 10 * time.Minute
)

// Playback is what a player is doing. Its texts come from files and servers.
type Playback struct {
	Status   player.Status `json:"status,omitempty"`
	Title    string        `json:"title,omitempty"`
	Artist   string        `json:"artist,omitempty"`
	Album    string        `json:"album,omitempty"`    // or the station, the podcast or the book
	Position float64       `json:"position,omitempty"` // seconds
	Length   float64       `json:"length,omitempty"`
	Shuffle  bool          `json:"shuffle,omitempty"`
	Repeat   player.Repeat `json:"repeat,omitempty"`

	text string
	undo *reversal
}

type outcome = *actions.Outcome[*Playback]

// Reply implements actions.Result.
func (p *Playback) Reply(time.Time) actions.Reply { return actions.Reply{Text: p.text} }

func playback(s player.State, text string) Playback {
	return Playback{
		Status:   s.Status,
		Title:    s.Title,
		Artist:   s.Artist,
		Album:    s.Album,
		Position: s.Position.Round(time.Second).Seconds(),
		Length:   s.Length.Round(time.Second).Seconds(),
		Shuffle:  s.Shuffle,
		Repeat:   s.Repeat,
		text:     text,
	}
}

// sentence ends a title with a full stop, unless it has an ending of its own.
func sentence(text string) string {
	if strings.TrimRight(text, ".!?…") != text {
		return text
	}
	return text + "."
}

// nothing says that there is nothing to play or to control. To words, that is an answer: as an
// error, it would count against their being about sound at all.
func nothing(c actions.Context, text string) (outcome, error) {
	if c.Via != actions.Conversation {
		return nil, actions.Refuse(actions.NotFound, "%s", text)
	}
	return actions.Answer(&Playback{text: text}), nil
}

// effect is any command to a player. After a crash, nobody can tell whether it was given.
var effect = actions.Effect[*Playback]{
	Name:     "media.command",
	Deadline: 20 * time.Second,
	Intent:   func(p *Playback) string { return "A command to a media player, to end in: " + p.text },
	Record: func(tx *audit.Tx, p *Playback) error {
		if p.undo == nil {
			return nil
		}
		p.undo.At = tx.Now
		return tx.OnUndo(undoer, p.undo)
	},
}

// deed is the outcome whose result is what the player then reports. expected is the likely reply.
func deed(expected string, do func(context.Context) (Playback, error)) outcome {
	e := effect
	e.Make = func(ctx context.Context, result *Playback) error {
		found, err := do(ctx)
		if err == nil && ctx.Err() == nil {
			*result = found
		}
		return err
	}
	return actions.Outside(e, &Playback{text: expected})
}

// reversal is the command that undoes another. Its JSON is a stored format.
type reversal struct {
	Player  string         `json:"player"`
	Command player.Command `json:"command"`
	At      time.Time      `json:"at"`
}

func checkUndo(_ audit.Querier, encoded json.RawMessage) error {
	_, err := recentReversal(encoded, time.Now())
	return err
}

func recentReversal(encoded json.RawMessage, now time.Time) (r reversal, err error) {
	if err = json.Unmarshal(encoded, &r); err == nil && now.Sub(r.At) > undoWithin {
		err = audit.ErrChangedSince
	}
	return r, err
}

func (m *Media) undo(tx *audit.Tx, encoded json.RawMessage) error {
	r, err := recentReversal(encoded, tx.Now)
	if err != nil {
		return err
	}
	tx.After(func() {
		ctx, cancel := context.WithTimeout(context.Background(), effect.Deadline)
		defer cancel()
		for _, p := range m.players(ctx) {
			if p.ID() != r.Player {
				continue
			}
			if _, err := m.command(ctx, p, r.Command); err != nil {
				slog.Warn("a player did not take back a command", "error", err)
			}
		}
	})
	return nil
}
