// Package chat is tier 2's plain answer: the local model, with the conversation so far.
package chat

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/providers"
	"max/tiers/skill"
)

// A model that is silent for this long has failed. Loading one from a slow disk takes most of it.
const patience = 60 * time.Second

var errSilent = errors.New("the local model did not answer in time; `max doctor` shows its state")

// What a reply from the model alone ends with: in full once in a conversation, then briefly.
const (
	fullMark  = "That's from my language model, unchecked."
	briefMark = "That's unchecked."
)

// StillReading ends a reply that might have been another, had all files been read.
const StillReading = "Reading is incomplete: I'm still working through your files."

var (
	// A request for information, as against small talk or a wish that something be done.
	informational = regexp.MustCompile(`(?i)^\W*((and|so|but|ok|okay|hey|please|(can|could|would) you|do you know)\W+)*` +
		`(wh(at|o|om|ose|en|ere|ich|y)|how|is|are|was|were|do|does|did|has|have|should|tell|explain|describe|define|name|give me|list|translate|spell)\b`)
	smallTalk    = regexp.MustCompile(`(?i)\b(are you|you are|your|do you (like|have|feel|think)|what's up|how's it going|joke|story|poem)\b`)
	atLength     = regexp.MustCompile(`(?i)\b(story|poem|recipe|steps|list|in detail|more|write|go on|continue)\b`)
	cannotAnswer = regexp.MustCompile(`(?i)\bI('m| am)? (do not|don't|cannot|can't|unable to|not able to|not) ` +
		`(know|sure|answer|tell|say|provide|help|access|have (access|enough|any|that|the|real))`)
)

// feeder is a model that can read the start of a request while the rest is spoken.
type feeder interface {
	Feed(context.Context, providers.Request) error
}

// Chat answers every request. It is the last decider.
type Chat struct {
	model providers.Model
	name  func() string
	past  past
}

// New takes the model, and the name that MAX answers to.
func New(model providers.Model, name func() string) *Chat { return &Chat{model: model, name: name} }

// Bare is a reply without what MAX added to it, which a model would copy.
func Bare(reply string) string { return Unmarked(strings.TrimSuffix(reply, " "+StillReading)) }

// Unmarked is a reply without the mark that says it came from the model alone.
func Unmarked(reply string) string {
	reply, reading := strings.CutSuffix(reply, " "+StillReading)
	if reply = strings.TrimSuffix(strings.TrimSuffix(reply, " "+fullMark), " "+briefMark); reading {
		return reply + " " + StillReading
	}
	return reply
}

// Decide implements skill.Decider.
func (c *Chat) Decide(_ context.Context, r skill.Request) (skill.Plan, bool) {
	return skill.Plan{Skill: "answer", Tier: 2, Ending: ending(r.Text), Answer: skill.Answer{Certainty: skill.Unknown},
		Generate: func(ctx context.Context, say func(string)) skill.Answer { return c.answer(ctx, r, say) },
		Anticipate: func(ctx context.Context) {
			if model, able := c.model.(feeder); able {
				request, _ := c.prompt(r)
				_ = model.Feed(ctx, request) // a fault shows in the answer itself
			}
		}}, true
}

func (c *Chat) prompt(r skill.Request) (request providers.Request, shortened bool) {
	asked, shortened := shorten(r.Text)
	request = c.Prefix(r.History)
	// A request that followed the name has no capital, and a small model would answer without capitals or stops.
	request.Messages = append(request.Messages, providers.Message{Role: providers.RoleUser, Text: curled(phrase.Capital(asked))})
	return request, shortened
}

var dangling = regexp.MustCompile(`(?i)(\b(the|a|an|my|your|and|or|but|because|if|um|uh|between|than)[.?!]*|,|\.\.\.|…|-)$`)

func ending(text string) skill.Ending {
	if dangling.MatchString(text) {
		return skill.Unfinished
	}
	return skill.Open
}

func (c *Chat) answer(ctx context.Context, r skill.Request, say func(string)) skill.Answer {
	request, shortened := c.prompt(r)
	factual := informational.MatchString(r.Text)
	reply := &reply{say: say, wary: !factual, enough: 18}
	if request.MaxTokens = 160; atLength.MatchString(r.Text) {
		request.MaxTokens, reply.enough = 500, 250
	}

	generating, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	silence := time.AfterFunc(patience, func() { stop(errSilent) })
	defer silence.Stop()
	response, err := c.model.Chat(generating, request, func(text string) {
		if silence.Reset(patience); !reply.write(strings.ReplaceAll(text, "’", "'")) {
			stop(nil)
		}
	})
	answer := skill.Answer{Model: response.Model, Certainty: skill.Unsure}
	if errors.Is(context.Cause(generating), errSilent) {
		err = errSilent
	}
	switch {
	case ctx.Err() != nil:
		answer.Reply = reply.text()
		return answer
	case err != nil && !reply.ended:
		reply.add(sentence("I can't answer that: " + err.Error()))
		return skill.Answer{Reply: reply.text(), Model: response.Model, Status: skill.Failed, Certainty: skill.Unknown}
	}
	if reply.close(response.Truncated); reply.text() == "" {
		reply.add("I don't know.")
	}
	unknown := reply.claimed || cannotAnswer.MatchString(reply.text())
	if shortened {
		reply.add("I read only the start and the end of that, as it is long.")
	}
	if unknown {
		answer.Certainty = skill.Unknown
	} else if factual && !smallTalk.MatchString(r.Text) {
		reply.add(mark(r.History))
	}
	answer.Reply = reply.text()
	return answer
}

func mark(history []skill.Exchange) string {
	if slices.ContainsFunc(history, func(e skill.Exchange) bool { return strings.Contains(e.Reply, fullMark) }) {
		return briefMark
	}
	return fullMark
}

func sentence(text string) string { return strings.TrimRight(text, ". ") + "." }
