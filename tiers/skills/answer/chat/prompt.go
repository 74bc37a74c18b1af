package chat

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"max/internal/phrase"
	"max/providers"
	"max/tiers/turn"
)

// Sizes in bytes. At two or more to a token, these and the reply stay inside a context of 4,096
// tokens. Denser text is refused by the provider, never cut by the server.
const (
	longestRequest = 3000
	usualPast      = 2000 // more is summarized in the next lull
	longestPast    = 4000
	longestMessage = 600 // of a past exchange
)

// keptWhole is how many of the last exchanges stay beside a new summary.
const keptWhole = 2

const instructions = "You are %s, a voice assistant. " +
	"Answer in one or two short spoken sentences, without lists or markup. " +
	"You cannot take actions or see live data. If you do not know, say so."

// past is the summary of the exchanges that no longer fit. It is never stored.
type past struct {
	mu      sync.Mutex
	summary string
	covers  []time.Time // the exchanges that it was made from
}

// Prefix is the start of the next prompt, which a model can read before the person speaks. It only
// grows from turn to turn: a model reads again whatever has changed, and reading is what takes time.
// If it gets too long before a lull lets Summarize shorten it, it drops its older half at once.
func (c *Chat) Prefix(history []turn.Exchange) providers.Request {
	history = ownPart(history)
	summary, covered := c.past.of(history)
	_, recent := split(history[covered:], longestPast)
	request := providers.Request{System: fmt.Sprintf(instructions, c.name()), Messages: messages(recent)}
	if summary != "" {
		request.System += "\nEarlier in this conversation: " + summary
	}
	return request
}

// ByModelAlone reports whether an exchange is a model's own answer, with nothing of the person's in it.
func ByModelAlone(e turn.Exchange) bool {
	answered := e.Status == turn.Answered && e.Reply != ""
	return answered && e.Model != "" && len(e.Sources) == 0 && turn.Family(e.Skill) == "answer"
}

// ownPart is all of the conversation that the model reads. Shown a skill's reply, a citation or a
// refusal as its own words, it would copy them, with nothing done and nothing read.
func ownPart(history []turn.Exchange) []turn.Exchange {
	return slices.DeleteFunc(slices.Clone(history), func(e turn.Exchange) bool {
		return !ByModelAlone(e) || e.Certainty == turn.Unknown
	})
}

func split(history []turn.Exchange, limit int) (older, recent []turn.Exchange) {
	size := func(e turn.Exchange) int {
		return min(len(e.Heard), longestMessage) + min(len(e.Reply), longestMessage) + 40
	}
	start, total := 0, 0
	for i, e := range history {
		total += size(e)
		if total > limit {
			for ; total > limit/2 && start < i; start++ {
				total -= size(history[start])
			}
		}
	}
	return history[:start], history[start:]
}

func messages(exchanges []turn.Exchange) (all []providers.Message) {
	for _, e := range exchanges {
		asked, answered := phrase.Capital(clip(e.Heard, longestMessage)), clip(Bare(e.Reply), longestMessage)
		all = append(all,
			providers.Message{Role: providers.RoleUser, Text: curled(asked)},
			providers.Message{Role: providers.RoleAssistant, Text: curled(answered)})
	}
	return all
}

// curled writes apostrophes as a typesetter would. Ollama's import cuts a straight one from its
// "s", as no training text was cut, and the model then copies "It's" as "It' s".
func curled(text string) string { return strings.ReplaceAll(text, "'", "’") }

// of returns the summary and how many exchanges it covers. A summary is void as soon as one of
// its exchanges is gone, as when the person has had it forgotten.
func (p *past) of(history []turn.Exchange) (summary string, covered int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.covers) > len(history) || !slices.Equal(p.covers, times(history[:len(p.covers)])) {
		p.summary, p.covers = "", nil
	}
	return p.summary, len(p.covers)
}

func times(exchanges []turn.Exchange) []time.Time {
	at := make([]time.Time, len(exchanges))
	for i, e := range exchanges {
		at[i] = e.At
	}
	return at
}

// Summarize folds all but the last exchanges of a long conversation into the summary, and reports
// whether it did. It asks as the conversation's next message, so a turn that cancels it finds the
// prompt still evaluated. The new prefix takes seconds to read, so it belongs in a lull.
func (c *Chat) Summarize(ctx context.Context, history []turn.Exchange) (bool, error) {
	history = ownPart(history)
	_, covered := c.past.of(history)
	if older, _ := split(history[covered:], usualPast); len(older) == 0 {
		return false, nil
	}
	request := c.Prefix(history)
	request.MaxTokens = 90
	request.Messages = append(request.Messages, providers.Message{
		Role: providers.RoleUser,
		Text: "Summarize our conversation in two sentences. Keep names, numbers and what I said about myself.",
	})
	response, err := c.model.Chat(ctx, request, nil)
	if err != nil {
		return false, err
	}
	c.past.mu.Lock()
	defer c.past.mu.Unlock()
	c.past.summary = strings.Join(strings.Fields(response.Text), " ")
	c.past.covers = times(history[:max(covered+1, len(history)-keptWhole)])
	return true, nil
}

// shorten keeps the start and the end of a text that is too long, where the question usually is.
func shorten(text string) (short string, shortened bool) {
	if len(text) <= longestRequest {
		return text, false
	}
	return clip(text, longestRequest/2) + " " + strings.ToValidUTF8(text[len(text)-longestRequest/2:], ""), true
}

func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}
