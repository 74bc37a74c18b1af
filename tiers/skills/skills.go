// Package skills lists all that MAX can do. Each skill is a folder here and one line in All.
package skills

import (
	"context"
	"errors"
	"time"

	"max/audit"
	"max/internal/embed"
	"max/internal/region"
	"max/providers"
	"max/retrieval"
	"max/spendgate"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/runs"
	"max/tiers/runs/tools"
	"max/tiers/schedule"
	"max/tiers/skills/agent"
	"max/tiers/skills/alarm"
	"max/tiers/skills/answer"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/briefing"
	"max/tiers/skills/calc"
	"max/tiers/skills/calendar"
	"max/tiers/skills/chance"
	"max/tiers/skills/clock"
	"max/tiers/skills/cloud"
	"max/tiers/skills/config"
	"max/tiers/skills/connect"
	"max/tiers/skills/contact"
	"max/tiers/skills/control"
	"max/tiers/skills/convert"
	"max/tiers/skills/currency"
	"max/tiers/skills/desktop"
	"max/tiers/skills/dictation"
	"max/tiers/skills/draft"
	"max/tiers/skills/files"
	"max/tiers/skills/frame"
	"max/tiers/skills/help"
	"max/tiers/skills/home"
	"max/tiers/skills/interpret"
	"max/tiers/skills/list"
	"max/tiers/skills/lookup"
	"max/tiers/skills/mail"
	"max/tiers/skills/media"
	"max/tiers/skills/memory"
	"max/tiers/skills/news"
	"max/tiers/skills/note"
	"max/tiers/skills/oversight"
	"max/tiers/skills/pronounce"
	"max/tiers/skills/safety"
	"max/tiers/skills/skill"
	"max/tiers/skills/spell"
	"max/tiers/skills/summarize"
	"max/tiers/skills/timer"
	"max/tiers/skills/toolbox"
	"max/tiers/skills/volume"
	"max/tiers/skills/weather"
)

// Parts are what the skills work with.
type Parts struct {
	Log      *audit.Log
	Actions  *actions.Registry
	Embedder *embed.Embedder
	Library  *retrieval.Library
	Gate     *spendgate.Gate
	Services *connections.Service
	Runs     *runs.Runner
	Tools    *tools.Client
	Lookup   *lookup.Library
	Chat     *chat.Chat
	Typist   *dictation.Typist
	Model    interpret.Model // the local one
	Media    *media.Media
	// Mixer is the computer's volume, or nil.
	Mixer volume.Mixer
	// Background is the same model, for work that must give way to a turn.
	Background providers.Model
	// Behind runs work between turns. A turn may cancel it, and then it is run again.
	Behind func(ctx context.Context, work func(context.Context) error) error
}

// All makes every skill. Their order settles nothing but that of the help. It also returns the
// memory, whose facts the window shows.
func All(p Parts) (all []skill.Skill, _ *memory.Memory, err error) {
	kept := func(now time.Time) []skill.Kept { return skill.Keeps(all)(now) }
	offers := cloud.New(p.Gate)
	people := contact.New(p.Services)
	house := home.New(p.Log, p.Services)
	mailbox := mail.New(mail.Config{Log: p.Log, Services: p.Services, Contacts: people, Runs: p.Runs})
	facts := memory.New(p.Log, memory.Config{
		Embedder:   p.Embedder,
		Library:    p.Library,
		Forgetters: []memory.Forgetter{p.Runs.Forget, spendgate.Forget, schedule.Forget},
		Kept:       kept,
		Mail:       mailbox.Passages,
		AfterWrong: offers.AfterWrong,
	})
	interpreter := interpret.New(interpret.Config{Log: p.Log, Actions: p.Actions, Model: p.Model, Behind: p.Behind})
	summaries, err := summarize.New(p.Runs, p.Library, p.Model)
	checked := func(s skill.Skill, failure error) skill.Skill {
		err = errors.Join(err, failure)
		return s
	}
	artists := func(context.Context) []string { return p.Media.Artists() }
	all = []skill.Skill{
		timer.New(p.Log),
		clock.New(),
		alarm.New(p.Log, facts.DateOf),
		calendar.New(calendar.Config{Log: p.Log, Services: p.Services, Elsewhere: facts.Answers, Now: time.Now}),
		weather.New(p.Log, p.Services, region.Country),
		news.New(p.Services),
		briefing.New(p.Log, p.Actions, p.Services),
		convert.New(),
		currency.New(p.Services, region.Country),
		calc.New(),
		list.New(p.Log),
		note.New(p.Log),
		mailbox.Skill(),
		people.Skill(contact.Elsewhere{Mail: mailbox, Memory: facts.Lookup}),
		p.Media.Skill(),
		volume.New(p.Log, p.Mixer),
		house.Skill(),
		frame.New(p.Log),
		p.Typist.Skill(people.Names, facts.People, house.Names, artists),
		desktop.New(desktop.Config{Log: p.Log, Actions: p.Actions, Summarizer: summaries}),
		chance.New(),
		spell.New(),
		pronounce.New(p.Log, p.Embedder),
		p.Lookup.Skill(),
		control.New(p.Log),
		facts.Skill(),
		safety.New(region.Country, facts.Lookup),
		answer.New(p.answering(offers, facts, interpreter)),
		interpreter.Skill(),
		offers.Skill(),
		oversight.New(p.Runs),
		config.New(p.Log),
		connect.New(p.Services),
		files.New(p.Library),
		toolbox.New(p.Log, p.Tools, p.Actions),
		summaries.Skill(),
		checked(draft.New(p.Runs, p.Actions, p.Model)),
		checked(agent.New(p.agent(kept))),
	}
	all = append(all, help.About(all))
	return all, facts, err
}

func (p Parts) answering(offers *cloud.Offers, facts *memory.Memory, i *interpret.Interpreter) answer.Config {
	return answer.Config{
		Library:      p.Lookup,
		Chat:         p.Chat,
		Offers:       offers,
		Interpret:    i.Read,
		Concern:      facts.Concern,
		StillReading: func() bool { return p.Library.Status().Incomplete() },
	}
}

func (p Parts) agent(kept func(time.Time) []skill.Kept) agent.Config {
	return agent.Config{
		Log:        p.Log,
		Runs:       p.Runs,
		Local:      p.Background,
		Tools:      p.Tools,
		Actions:    p.Actions,
		Library:    p.Library,
		Embedder:   p.Embedder,
		Kept:       kept,
		CallsTools: p.Model.CallsTools,
		Behind:     p.Behind,
	}
}
