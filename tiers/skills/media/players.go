package media

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"max/providers/player"
	"max/tiers/actions"
)

const (
	answerWithin = time.Second     // a player that takes longer to say what it does is passed over
	obeyWithin   = 5 * time.Second // for a command to show in its state
	glance       = 20 * time.Millisecond
	nearby       = 10 * time.Second // a seek ends this near to where it was aimed
)

// seen is a player with the state that it had.
type seen struct {
	player.Player
	player.State
}

func (m *Media) others(ctx context.Context) []seen {
	if m.Players == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	running := m.Players(ctx, m.own.Process())
	all := make([]seen, len(running))
	var asking sync.WaitGroup
	for i, p := range running {
		asking.Go(func() {
			if state, err := p.State(ctx); err == nil {
				all[i] = seen{p, state}
			}
		})
	}
	asking.Wait()
	return slices.DeleteFunc(all, func(s seen) bool { return s.Player == nil })
}

// players has MAX's own first.
func (m *Media) players(ctx context.Context) []seen {
	state, _, _ := m.own.Progress()
	return append([]seen{{&m.own, state}}, m.others(ctx)...)
}

// active is the player that a command is for: one that plays, or else one that is paused, or else one
// that has stopped with a track open. Among equals it is the one that was last given a command.
func (m *Media) active(ctx context.Context) (_ seen, found bool) {
	ranks := map[player.Status]int{player.Playing: 6, player.Paused: 4, player.Stopped: 2}
	rank := func(s seen) int {
		switch {
		case s.Status == player.Stopped && s.Title == "" && s.Album == "":
			return 0
		case s.ID() == m.controlled.Load():
			return ranks[s.Status] + 1
		}
		return ranks[s.Status]
	}
	best := slices.MaxFunc(m.players(ctx), func(a, b seen) int { return rank(a) - rank(b) })
	return best, rank(best) > 0
}

// playsOwn reports whether a player is MAX's own, with what that action plays.
func (m *Media) playsOwn(p seen, action string) bool {
	return p.ID() == m.own.ID() && m.session.Load().Kind == action
}

// command gives a command, and returns the state in which it shows.
func (m *Media) command(ctx context.Context, p seen, command player.Command) (player.State, error) {
	m.controlled.Store(p.ID())
	defer m.notePlace()
	if err := p.Do(ctx, command); errors.Is(err, player.ErrUnable) {
		return player.State{}, actions.Refuse(actions.Invalid, "%s", refusals[command.Verb])
	} else if err != nil {
		return player.State{}, err
	}
	for began := time.Now(); ctx.Err() == nil && time.Since(began) < obeyWithin; time.Sleep(glance) {
		now, err := p.Player.State(ctx)
		// A track that is still being opened may lack its length, or bear the last one's title.
		opening := p.Length > 0 && now.Length == 0 || command.Verb == player.Next && now.Title == p.Title
		if err != nil || obeyed(command, p.State, now) && (!opening || time.Since(began) > obeyWithin/2) {
			return now, err
		}
	}
	return player.State{}, actions.Refuse(actions.Invalid, "I asked the player, but it shows no change.")
}

var refusals = map[player.Verb]string{
	player.Pause:      "The player can't pause this.",
	player.Resume:     "The player has nothing to resume.",
	player.Next:       "There's nothing after this one.",
	player.Previous:   "There's nothing before this one.",
	player.Seek:       "The player can't move within this.",
	player.SetShuffle: "The player doesn't let me change shuffle.",
	player.SetRepeat:  "The player doesn't let me change repeat.",
}

func obeyed(command player.Command, before, now player.State) bool {
	switch command.Verb {
	case player.Pause:
		return now.Status != player.Playing
	case player.Resume:
		return now.Status == player.Playing
	case player.Next, player.Previous: // many players go back to the track's start first
		restarted := now.Track == before.Track && now.Position+time.Second < before.Position
		return now.Track != before.Track && now.Title != "" || restarted
	case player.Seek:
		return (now.Position - command.Position).Abs() < min(nearby, max(2*time.Second, distance(before, command)/2))
	case player.SetShuffle:
		return now.Shuffle == command.Shuffle
	}
	return now.Repeat == command.Repeat
}

func distance(from player.State, seek player.Command) time.Duration {
	return (seek.Position - from.Position).Abs()
}

// opposite is the command that puts back a state.
func opposite(command player.Command, before player.State) player.Command {
	pairs := map[player.Verb]player.Verb{
		player.Pause: player.Resume, player.Resume: player.Pause,
		player.Next: player.Previous, player.Previous: player.Next,
	}
	if verb, paired := pairs[command.Verb]; paired {
		return player.Command{Verb: verb}
	}
	return player.Command{Verb: command.Verb, Position: before.Position, Shuffle: before.Shuffle, Repeat: before.Repeat}
}
