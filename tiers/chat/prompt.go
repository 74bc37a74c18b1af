package chat

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"max/providers"
	"max/tiers/skill"
)

// Sizes in bytes. At two or more to a token, these and the reply stay inside a context of 4,096
// tokens. Denser text is refused by the provider, never cut by the server.
const (
	longestRequest = 4000
	longestPast    = 2400
	longestMessage = 600 // of a past exchange
)

const instructions = "You are %s, a voice assistant. Answer in one or two short spoken sentences, without lists or markup. " +
	"You cannot take actions or see live data. If you do not know, say so."

// past is the summary of the exchanges that no longer fit. It is never stored.
type past struct {
	mu      sync.Mutex
	summary string
	covers  []time.Time // the exchanges that it was made from
}

// Prefix is the start of the next prompt, which a model can read before the person speaks.
// It only grows from turn to turn until it is too long, and then drops its older half at
// once. A model reads again only what has changed, and reading is what takes time.
func (c *Chat) Prefix(history []skill.Exchange) providers.Request {
	older, recent := split(history)
	request := providers.Request{System: fmt.Sprintf(instructions, c.name()), Messages: messages(recent)}
	if summary, _ := c.past.of(older); summary != "" {
		request.System += "\nEarlier in this conversation: " + summary
	}
	return request
}

func split(history []skill.Exchange) (older, recent []skill.Exchange) {
	history = slices.DeleteFunc(slices.Clone(history), func(e skill.Exchange) bool { return e.Status == skill.Failed || e.Reply == "" })
	size := func(e skill.Exchange) int {
		return min(len(e.Heard), longestMessage) + min(len(e.Reply), longestMessage) + 40
	}
	start, total := 0, 0
	for i, e := range history {
		if total += size(e); total > longestPast {
			for ; total > longestPast/2 && start < i; start++ {
				total -= size(history[start])
			}
		}
	}
	return history[:start], history[start:]
}

func messages(exchanges []skill.Exchange) (all []providers.Message) {
	for _, e := range exchanges {
		all = append(all, providers.Message{Role: providers.RoleUser, Text: clip(e.Heard, longestMessage)},
			providers.Message{Role: providers.RoleAssistant, Text: clip(Bare(e.Reply), longestMessage)})
	}
	return all
}

// of returns the summary and how many exchanges it covers. A summary is void as soon as one of
// its exchanges is gone, as when the person has had it forgotten.
func (p *past) of(older []skill.Exchange) (summary string, covered int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.covers) > len(older) || !slices.Equal(p.covers, times(older[:len(p.covers)])) {
		p.summary, p.covers = "", nil
	}
	return p.summary, len(p.covers)
}

func times(exchanges []skill.Exchange) []time.Time {
	at := make([]time.Time, len(exchanges))
	for i, e := range exchanges {
		at[i] = e.At
	}
	return at
}

// Summarize folds the exchanges that no longer fit into the summary. It takes seconds, so it
// belongs between turns; until it has run, they are left out.
func (c *Chat) Summarize(ctx context.Context, history []skill.Exchange) error {
	older, _ := split(history)
	summary, covered := c.past.of(older)
	if covered == len(older) {
		return nil
	}
	var transcript strings.Builder
	for _, message := range messages(older[covered:]) {
		fmt.Fprintf(&transcript, "%s: %s\n", message.Role, message.Text)
	}
	text, _ := shorten(summary + "\n" + transcript.String())
	response, err := c.model.Chat(ctx, providers.Request{MaxTokens: 90,
		System:   "Summarize this conversation in two sentences. Keep names, numbers and what the user said about themselves.",
		Messages: []providers.Message{{Role: providers.RoleUser, Text: text}}}, nil)
	if err != nil {
		return err
	}
	c.past.mu.Lock()
	defer c.past.mu.Unlock()
	c.past.summary, c.past.covers = strings.Join(strings.Fields(response.Text), " "), times(older)
	return nil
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
