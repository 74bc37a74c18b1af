// Package mpv plays files and streams with the program mpv, which it starts when first needed.
// mpv never uses the network: a relay fetches each stream for it, under the network policy.
package mpv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"max/internal/netguard"
	"max/providers/player"
)

// Item is a file's full path, or a web link.
type Item struct {
	Address              string
	Title, Artist, Album string
}

// Queue is what to play, and from where.
type Queue struct {
	Items []Item
	// Network fetches the items, which are then links. Without it they are files.
	Network *netguard.Policy
	// Live says that they have no length and cannot be sought in.
	Live bool
	From Place
	// Chapter, from 1, is where the first item starts instead.
	Chapter int
}

// Place is a point in a queue. Its JSON is a stored format.
type Place struct {
	Item     int           `json:"item,omitempty"`
	Position time.Duration `json:"position,omitempty"`
}

// Errors of Play.
var (
	ErrUnplayable = errors.New("it is not sound that mpv can play, or there is no speaker")
	ErrNoChapter  = errors.New("it has no such chapter")
)

// Player is MAX's own. The zero Player is ready, and safe for concurrent use.
type Player struct {
	loading sync.Mutex // held throughout Play

	mu       sync.Mutex
	process  *process
	relay    *relay
	queue    Queue
	sources  []string // what mpv was given for each item
	shuffled bool
}

// ID implements player.Player.
func (*Player) ID() string { return "max" }

// Process is the id of mpv's process, or 0.
func (p *Player) Process() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.running() {
		return 0
	}
	return p.process.Process.Pid
}

func (p *Player) running() bool { return p.process != nil && p.process.Alive() }

// Close ends the sound.
func (p *Player) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.process != nil {
		p.process.close()
	}
	p.relay.close()
	p.process, p.relay = nil, nil
}

// Play replaces the queue, and returns once it sounds. After a failure nothing plays.
func (p *Player) Play(ctx context.Context, queue Queue) error {
	p.loading.Lock()
	defer p.loading.Unlock()
	err := p.load(ctx, queue)
	for started := false; err == nil && !started; {
		if err = pause(ctx); err == nil {
			started, err = p.started()
		}
	}
	if err != nil {
		p.Close()
	}
	return err
}

func (p *Player) load(ctx context.Context, queue Queue) (err error) {
	if p.Process() == 0 {
		p.Close()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// A new mpv is not told to stop. It would pass for idle while it still starts up, and then play
	// the first item, whichever was asked for.
	if p.process == nil {
		p.process, err = start(ctx)
	} else {
		err = p.process.do("stop")
	}
	if err != nil {
		return err
	}
	mpv := p.process
	p.relay.close()
	p.relay, p.queue, p.sources, p.shuffled = nil, queue, nil, false
	if err := mpv.await(ctx, func() bool { return get[bool](mpv, "idle-active") }); err != nil {
		return err
	}
	if queue.Network != nil {
		if p.relay, err = startRelay(queue.Network, queue.Items); err != nil {
			return err
		}
	}
	for i, item := range queue.Items {
		source := item.Address
		if p.relay != nil {
			source = p.relay.link(i)
		}
		p.sources = append(p.sources, source)
		if err := mpv.do("loadfile", source, "append"); err != nil {
			return err
		}
	}
	return errors.Join(
		p.repeat(player.RepeatOff),
		mpv.set("start", queue.start()),
		mpv.set("pause", false),
		mpv.set("playlist-start", queue.From.Item), // an mpv that is still starting up goes by this alone
		mpv.do("playlist-play-index", queue.From.Item),
	)
}

// start is the value of mpv's option.
func (q Queue) start() string {
	switch {
	case q.Chapter > 1:
		return fmt.Sprint("#", q.Chapter)
	case q.From.Position > 0:
		return fmt.Sprintf("%.1f", q.From.Position.Seconds())
	}
	return "none"
}

// started reports whether the queue has begun to sound. mpv passes over items that it cannot play.
func (p *Player) started() (bool, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	mpv := p.process
	switch {
	case !p.running() || get[int](mpv, "playlist-pos") < 0:
		return false, cmp.Or(p.relay.fault(), ErrUnplayable)
	case get[*float64](mpv, "audio-pts") == nil && !get[bool](mpv, "eof-reached"):
		return false, nil
	case p.queue.Chapter > max(1, get[int](mpv, "chapters")):
		return false, ErrNoChapter
	}
	return true, errors.Join(mpv.set("start", "none"), mpv.set("playlist-start", "auto"))
}

// State implements player.Player.
func (p *Player) State(context.Context) (player.State, error) {
	state, _, _ := p.Progress()
	return state, nil
}

// Progress gives the state, and the place in the queue if an item is open. At the end of the queue
// the last stays open, and the status is Stopped.
func (p *Player) Progress() (state player.State, at Place, open bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	state = player.State{Status: player.Stopped, Repeat: player.RepeatOff}
	if !p.running() {
		return state, at, false
	}
	mpv := p.process
	source := get[string](mpv, "path")
	if at.Item = slices.Index(p.sources, source); at.Item < 0 {
		return state, Place{}, false
	}
	item, position := p.queue.Items[at.Item], get[*float64](mpv, "time-pos")
	state.Title, state.Artist, state.Album = item.Title, item.Artist, item.Album
	state.Track = fmt.Sprint(get[int](mpv, "playlist-playing-pos"), source, get[int](mpv, "chapter"))
	state.Status, state.Repeat, state.Shuffle = p.status(), p.repeating(), p.shuffled
	switch {
	case p.queue.Live:
		state.Title = player.Line(get[string](mpv, "metadata/by-key/icy-title"))
	case position != nil:
		at.Position = seconds(*position)
		state.Position, state.Length = at.Position, seconds(get[float64](mpv, "duration"))
		state.Seekable = get[bool](mpv, "seekable")
		if get[int](mpv, "chapters") > 1 {
			state.Title = cmp.Or(player.Line(get[string](mpv, "chapter-metadata/by-key/title")), state.Title)
		}
	}
	return state, at, position != nil && get[string](mpv, "path") == source
}

func seconds(n float64) time.Duration { return time.Duration(max(0, n) * float64(time.Second)) }

func (p *Player) status() player.Status {
	switch {
	case !get[bool](p.process, "pause"):
		return player.Playing
	case get[bool](p.process, "eof-reached"):
		return player.Stopped
	}
	return player.Paused
}

// repeating reads two options, each of which is false, or else "inf" or a count.
func (p *Player) repeating() player.Repeat {
	on := func(option string) bool { return get[string](p.process, option) != "" }
	switch {
	case on("loop-file"):
		return player.RepeatOne
	case on("loop-playlist"):
		return player.RepeatAll
	}
	return player.RepeatOff
}

// Do implements player.Player.
func (p *Player) Do(_ context.Context, command player.Command) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.running() {
		return player.ErrUnable
	}
	err := p.obey(command)
	if errors.Is(err, errRefused) {
		return player.ErrUnable
	}
	return err
}

func (p *Player) obey(command player.Command) error {
	switch command.Verb {
	case player.Pause, player.Resume:
		return p.process.set("pause", command.Verb == player.Pause)
	case player.Next:
		return p.step(+1, "playlist-next")
	case player.Previous:
		return p.step(-1, "playlist-prev")
	case player.Seek:
		return p.process.do("seek", command.Position.Seconds(), "absolute")
	case player.SetShuffle:
		return p.shuffle(command.Shuffle)
	case player.SetRepeat:
		return p.repeat(command.Repeat)
	}
	return player.ErrUnable
}

// step goes to the next or the previous chapter if there is one, and otherwise item.
func (p *Player) step(by int, itemCommand string) error {
	command := []any{itemCommand}
	if chapter := get[int](p.process, "chapter") + by; chapter >= 0 && chapter < get[int](p.process, "chapters") {
		command = []any{"set_property", "chapter", chapter}
	}
	if err := p.process.do(command...); err != nil {
		return err
	}
	return p.process.set("pause", false)
}

func (p *Player) shuffle(on bool) error {
	p.shuffled = on
	if !on {
		return p.process.do("playlist-unshuffle")
	}
	if err := p.process.do("playlist-shuffle"); err != nil {
		return err
	}
	return p.process.do("playlist-move", get[int](p.process, "playlist-pos"), 0) // so that all the others follow
}

func (p *Player) repeat(repeat player.Repeat) error {
	set := func(option string, when player.Repeat) error {
		if repeat == when {
			return p.process.set(option, "inf")
		}
		return p.process.set(option, "no")
	}
	return errors.Join(set("loop-file", player.RepeatOne), set("loop-playlist", player.RepeatAll))
}
