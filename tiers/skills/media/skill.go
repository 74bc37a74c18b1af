// Package media is the skill of playing music, radio, podcasts and audiobooks, and of controlling
// whichever player is active.
package media

import (
	"context"
	"embed"
	"sync"
	"sync/atomic"

	"max/audit"
	"max/providers/mpv"
	"max/providers/player"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	playAction    = "media.play"
	radioAction   = "media.radio"
	podcastAction = "media.podcast"
	bookAction    = "media.audiobook"
)

// Config is what the skill works with.
type Config struct {
	Log      *audit.Log
	Services *connections.Service
	// Players lists the desktop's players: player.Running. Nil stands for a desktop with none.
	Players func(ctx context.Context, exceptProcess int) []player.Player
}

// Media owns MAX's own player and what it knows of the music folder.
type Media struct {
	Config
	own      mpv.Player
	shelf    *shelf
	episodes *connections.View[map[string][]episode]
	places   *places

	resident   atomic.Bool
	controlled atomic.Value            // the id of the player that was last given a command
	session    atomic.Pointer[session] // what MAX's own player was last given; never nil
	switching  sync.Mutex              // held while the session and the player's queue may disagree
}

// New also declares the kinds of connection for stations and podcasts. Call Close at the end.
func New(config Config) *Media {
	config.Services.Register(radioKind)
	config.Services.Register(podcastKind)
	m := &Media{
		Config:   config,
		shelf:    newShelf(config.Log),
		episodes: connections.NewView(config.Services, podcastKind.Name, episodesOf),
		places:   loadPlaces(config.Log.Dir()),
	}
	m.session.Store(&session{})
	config.Log.HandleUndo(undoer, m.undo)
	config.Log.HandleUndoCheck(undoer, checkUndo)
	return m
}

// Close notes how far the person has listened, and ends the sound.
func (m *Media) Close() {
	m.notePlace()
	m.own.Close()
	m.shelf.close()
}

// Artists are those of the music folder as it was last read, the one with most tracks first.
// The caller must not change them.
func (m *Media) Artists() []string { return m.shelf.last().artists }

// Skill declares the actions and their words.
func (m *Media) Skill() skill.Skill {
	return skill.Skill{
		Actions:  m.actions(),
		Effects:  []actions.Recoverable{effect},
		Resident: m.reside,
		Grammar: understanding.Grammar{
			Data:        data,
			Readers:     m.readers(),
			Recognizers: []understanding.Recognizer{m.recognizeName},
			Names:       m.Artists,
			Closed:      []string{"media.next", "media.previous", "media.status"},
			Help: []understanding.Help{{
				Family: "media",
				Topic:  "music, radio and podcasts",
				Words:  []string{"music", "song", "radio", "podcast", "audiobook"},
				Try:    []string{"play some music", "play the radio", "what's playing"},
			}},
		},
	}
}

func (m *Media) actions() []*actions.Action {
	change := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Change}
	}
	read := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Read}
	}
	return []*actions.Action{
		actions.Define(change(playAction, "Play music, from the person's music folder."), m.playMusic),
		actions.Define(change(radioAction, "Play the radio: one of the saved stations."), m.playRadio),
		actions.Define(change(podcastAction, "Play a podcast, from where its episode stopped."), m.playPodcast),
		actions.Define(change(bookAction, "Play an audiobook, from where it stopped."), m.playBook),
		actions.Define(change("media.pause", "Pause what is playing."), m.pause),
		actions.Define(change("media.resume", "Resume playing."), m.resume),
		actions.Define(change("media.next", "Skip to the next track, chapter, episode or station."), m.next),
		actions.Define(change("media.previous", "Go back a track, chapter, episode or station."), m.previous),
		actions.Define(change("media.seek", "Move within what is playing."), m.seek),
		actions.Define(change("media.shuffle", "Change the player's shuffle, to on or off."), m.shuffle),
		actions.Define(change("media.repeat", "Change what the player repeats."), m.repeat),
		actions.Define(read("media.status", "Say what is playing."), m.status),
		actions.Define(read("media.list", "List the music, playlists, audiobooks, stations or podcasts."), m.list),
		actions.Define(actions.ForPerson(otherAction, "Say what MAX cannot do with sound.", actions.Read), decline),
	}
}
