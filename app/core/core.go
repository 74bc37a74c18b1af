// Package core wires MAX's parts together, once, for the window and the command line alike.
// It holds no product rules.
package core

import (
	"context"
	"time"

	"max/audit"
	"max/internal/embed"
	"max/internal/paths"
	"max/providers/mixer"
	"max/providers/wordnet"
	"max/spendgate"
	"max/spendgate/paid"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/dialogue"
	"max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/schedule"
	"max/tiers/skills"
	"max/tiers/skills/dictation"
	"max/tiers/skills/lookup"
	"max/tiers/skills/media"
	"max/tiers/skills/memory"
	"max/tiers/skills/skill"
	"max/tiers/understanding/classify"
)

// Core is MAX with its data folder open: the finished parts, for the window and the command line.
// No part knows it.
type Core struct {
	*Lifetime
	Log          *audit.Log
	Events       *Bus
	Health       *Health
	Model        *Model
	Library      *Library
	Gate         *spendgate.Gate
	Connections  *connections.Service
	Lookup       *lookup.Library
	Runs         *runs.Runner
	Tools        *tools.Client
	Memory       *memory.Memory
	Media        *media.Media
	Actions      *actions.Registry
	Conversation *Conversation
	Voice        *Voice
	Dictation    *Dictation
	Keys         *Keys
	Setup        *Setup
	Doctor       Doctor
}

// Open opens the data folder. It is quick: models load when first needed, or in Reside.
// If another process has the folder, the error is audit.ErrBusy.
//
// The parts are made in the order of their needs, and closed in the reverse.
func Open() (*Core, error) {
	log, err := audit.Open(paths.Home())
	if err != nil {
		return nil, err
	}
	life := newLifetime(log.Close)
	events := newBus(log)
	health := newHealth(log, events)
	foreground := &Foreground{}
	network := openNetwork(life, log)

	model := openModel(life, log, network, foreground)
	library := openLibrary(life, log, network, foreground, health, events)
	gate := paid.Open(log, network)
	life.onClose(gate.Close)
	toolClient := tools.New(log, network)
	life.onClose(toolClient.Close)
	services := connections.New(log, network, foreground.Wait)
	life.onClose(services.Wait)
	sound := openMedia(life, log, services, events)
	reference := lookup.New(services, wordnet.Find)
	life.onClose(reference.Close)

	announcer := &announcer{events: events}
	talk := dialogue.New(log, time.Now, announcer.present)
	life.onClose(talk.Flush)
	runner := runs.New(runs.Config{Log: log, Gate: gate, Notify: announceRun(talk)})
	life.onClose(runner.Close)
	announceCloudEndings(gate, talk)

	registry := actions.NewRegistry(log)
	typist := dictation.New(log)
	abilities, facts, err := skills.All(skills.Parts{
		Log:        log,
		Actions:    registry,
		Embedder:   embed.Shared(),
		Library:    library.Library,
		Gate:       gate,
		Lookup:     reference,
		Services:   services,
		Runs:       runner,
		Tools:      toolClient,
		Media:      sound,
		Mixer:      mixer.System{},
		Chat:       model.chat,
		Model:      model.Local,
		Background: background{model},
		Behind:     foreground.Behind,
		Typist:     typist,
	})
	if err != nil {
		return nil, life.abandon(err)
	}
	understanding, err := skill.Install(log, registry, classify.Shipped(), abilities)
	if err != nil {
		return nil, life.abandon(err)
	}
	cutShort := settleEffects(life.ctx, registry)
	conversation := &Conversation{
		Engine:     tiers.New(log, talk, understanding, registry, time.Now),
		dialogue:   talk,
		events:     events,
		foreground: foreground,
	}
	voice := openVoice(life, log, conversation, model, runner, health, announcer)
	overlay := openOverlay(life, events)
	dictate := openDictation(voice, typist, overlay)
	keys := openKeys(voice, dictate, overlay)

	life.whileResident(
		func(ctx context.Context) { model.keepWarm(ctx, talk.History, health) },
		func(context.Context) { understanding.Warm() },
		func(ctx context.Context) { facts.People(ctx) }, // reads the facts before the first turn
		func(ctx context.Context) { schedule.Run(ctx, log, announcer.ring, skill.Sources(abilities)...) },
		func(ctx context.Context) { services.Run(ctx, func() { events.Publish(Event{Kind: EventRefreshed}) }) },
		func(ctx context.Context) { keepRuns(ctx, runner) },
		func(ctx context.Context) { watchStorage(ctx, log, health) },
		func(ctx context.Context) { keepDailyBackup(ctx, log, foreground, health) },
		func(ctx context.Context) { scrubAfterErasures(ctx, log, foreground) },
		func(ctx context.Context) { keepLean(ctx, log, foreground) },
		followLogin(log, health),
		func(context.Context) { announcer.sayAll("Not finished", cutShort) },
	)
	life.whileResident(skill.Residents(abilities)...)
	return &Core{
		Lifetime:     life,
		Log:          log,
		Events:       events,
		Health:       health,
		Model:        model,
		Library:      library,
		Gate:         gate,
		Connections:  services,
		Lookup:       reference,
		Runs:         runner,
		Tools:        toolClient,
		Memory:       facts,
		Media:        sound,
		Actions:      registry,
		Conversation: conversation,
		Voice:        voice,
		Dictation:    dictate,
		Keys:         keys,
		Setup:        &Setup{log: log, network: network, model: model, speech: voice.speech},
		Doctor: Doctor{
			checkLog(log),
			checkModelFiles,
			voice.checkChosen,
			voice.check,
			keys.check,
			model.check,
			library.check,
			checkLookup(reference),
			checkPlayer,
			checkCloud(gate),
			checkDatabase(log),
		},
	}, nil
}
