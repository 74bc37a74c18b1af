package core

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/embed"
	"max/providers"
	"max/providers/ollama"
	"max/tiers/skills/answer/chat"
)

// After a lull this long, a long conversation is summarized and a missing model is looked for again.
const lull = 30 * time.Second

type localParts struct {
	// Local is the local language model.
	Local *ollama.Local
	// Embedder is shared by the router, the facts and the library.
	Embedder *embed.Embedder

	conversation *chat.Chat
	modelTried   chan struct{} // closed after the first attempt to load the model
}

func (c *Core) openLocal() error {
	c.Embedder = embed.Shared()
	c.Local = ollama.New(ollama.Config{Policy: c.Policy, LogPath: filepath.Join(c.Log.Dir(), "ollama.log"),
		Model: func() string { return settings.LocalModel.Get(c.Log) }})
	c.onClose(func() { _ = c.Local.Close() })
	c.conversation = chat.New(c.Local, func() string { return settings.WakeName.Get(c.Log) })
	c.chat = c.conversation
	c.modelTried = make(chan struct{})
	c.whileResident(c.keepModelWarm)
	return nil
}

// keepModelWarm has the model read the conversation between turns, so that a question costs
// only its own words.
func (c *Core) keepModelWarm(ctx context.Context) {
	warm := func(ctx context.Context) error {
		request := c.conversation.Prefix(c.Engine.History())
		request.Messages = append(request.Messages, providers.Message{Role: providers.RoleUser}) // the next message's heading
		return c.Local.Warm(ctx, request)
	}
	attempt := func() {
		if err := c.Foreground.Behind(ctx, warm); ctx.Err() == nil {
			c.setFault(PartModel, err)
		}
	}
	attempt()
	close(c.modelTried)
	c.Go(func(ctx context.Context) {
		for seen := c.Log.Seq(); sleep(ctx, lull); seen = c.Log.Seq() {
			if c.fault(PartModel) != nil || seen == c.Log.Seq() && c.summarize(ctx) {
				attempt()
			}
		}
	})
	c.afterCommits(ctx, func(row audit.Row) bool {
		return strings.HasPrefix(row.Actor, audit.Person) || row.Action == actionInstall
	}, attempt)
}

// summarize reports whether the conversation's prefix has changed.
func (c *Core) summarize(ctx context.Context) (changed bool) {
	_ = c.Foreground.Behind(ctx, func(ctx context.Context) (err error) { // the next lull tries again
		changed, err = c.conversation.Summarize(ctx, c.Engine.History())
		return err
	})
	return changed
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
