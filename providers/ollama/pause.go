package ollama

import (
	"context"
	"errors"
	"strings"
	"sync"
	"text/template"

	"github.com/ollama/ollama/api"
)

var (
	errPaused      = errors.New("the reply is paused")
	chatMLTemplate = template.Must(template.New("").Parse(chatML))
)

// pauses stops replies for a moment. Ollama has no such call, so a reply's request is cancelled,
// and a new one continues its text, which the server still has evaluated.
type pauses struct {
	mu      sync.Mutex
	holders int           // of a Pause
	resumed chan struct{} // closed when the last of them has resumed
	replies sync.Map      // *context.CancelCauseFunc of each reply that is streaming
	endings sync.Map      // by model, what its prompt has after ChatML, or false if its replies cannot be continued
}

// Pause frees the processor of replies that are being streamed, until resume is called. Ollama's
// threads spin while they wait for each other, so other work beside them takes twice its time or more.
func (l *Local) Pause() (resume func()) {
	p := &l.pauses
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.holders++; p.holders == 1 {
		p.resumed = make(chan struct{})
	}
	for reply := range p.replies.Range {
		(*reply.(*context.CancelCauseFunc))(errPaused)
	}
	return p.resume
}

func (p *pauses) resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.holders--; p.holders == 0 {
		close(p.resumed)
	}
}

// pausable runs one request. Once it has called begun, Pause ends it, and paused is reported on resume.
func (p *pauses) pausable(
	ctx context.Context, request func(ctx context.Context, begun func()) error,
) (paused bool, err error) {
	attempt, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer p.replies.Delete(&cancel)
	if err = request(attempt, func() { p.replies.Store(&cancel, nil) }); !errors.Is(context.Cause(attempt), errPaused) {
		return false, err
	}
	p.mu.Lock()
	resumed := p.resumed
	p.mu.Unlock()
	<-resumed
	return true, nil
}

// learnPausing finds out, once, whether a model's prompt is ChatML, and what it ends with. There a
// reply is plain text after the prompt; other formats may hide markers in it, which a continuation would lack.
func (l *Local) learnPausing(ctx context.Context, m installed) {
	if _, known := l.pauses.endings.Load(m.name); known {
		return
	}
	request := baseRequest(m)
	request.Messages = []api.Message{
		{Role: "system", Content: "Be brief."},
		{Role: "user", Content: "Hello"},
		{Role: "assistant", Content: "Hi"},
		{Role: "user", Content: "Well?"},
	}
	request.Options["num_predict"], request.DebugRenderOnly = 1, true
	var ending any = false
	if l.client.Chat(ctx, request, func(chunk api.ChatResponse) error {
		if chunk.DebugInfo != nil {
			if rest, same := strings.CutPrefix(chunk.DebugInfo.RenderedTemplate, asChatML(request.Messages)); same {
				ending = rest
			}
		}
		return nil
	}) == nil {
		l.pauses.endings.Store(m.name, ending)
	}
}

// ending is what a model's prompt has after ChatML, if it is known to be ChatML.
func (p *pauses) ending(model string) (text string, known bool) {
	learnt, _ := p.endings.Load(model)
	text, known = learnt.(string)
	return text, known
}

// asChatML is the prompt as such a model reads it. Asking the server would cost as much as two tokens.
func asChatML(messages []api.Message) string {
	var prompt strings.Builder
	_ = chatMLTemplate.Execute(&prompt, api.ChatRequest{Messages: messages}) // a Builder takes any write
	return prompt.String()
}

// stream passes on the chunks of a reply, across any pauses.
func (l *Local) stream(ctx context.Context, request *api.ChatRequest, spoken bool, take api.ChatResponseFunc) error {
	ending, able := l.pauses.ending(request.Model)
	if !able || !spoken || request.Format != nil || request.Tools != nil {
		return l.client.Chat(ctx, request, take)
	}
	var text string
	var done bool
	left, _ := request.Options["num_predict"].(int)
	for {
		paused, err := l.pauses.pausable(ctx, func(ctx context.Context, begun func()) error {
			keep := func(chunk api.ChatResponse) error {
				text += chunk.Message.Content
				left--
				done = chunk.Done
				if text != "" {
					begun()
				}
				return take(chunk)
			}
			if text == "" {
				return l.client.Chat(ctx, request, keep)
			}
			begun()
			request.Options["num_predict"] = max(1, left)
			prompt := asChatML(request.Messages) + ending + text
			return l.client.Generate(ctx, raw(request, prompt), func(chunk api.GenerateResponse) error {
				return keep(api.ChatResponse{
					Message:    api.Message{Content: chunk.Response},
					Done:       chunk.Done,
					DoneReason: chunk.DoneReason,
					Metrics:    chunk.Metrics,
				})
			})
		})
		if !paused || done {
			return err
		}
	}
}
