package ollama

import (
	"context"
	"slices"
	"strings"

	"max/providers"
)

// sliceBytes is about 45 tokens.
const sliceBytes = 200

// WarmInSlices evaluates the new part of a prompt a little at a time. The server cannot be
// interrupted while it reads, so whoever cancels this waits for one slice and not for the whole.
func (l *Local) WarmInSlices(ctx context.Context, req providers.Request) error {
	known, unread := 0, 0
	if last := l.evaluated.Load(); last != nil && last.System == req.System {
		for known < min(len(last.Messages), len(req.Messages)) && last.Messages[known].Text == req.Messages[known].Text {
			known++
		}
	} else {
		unread = len(req.System)
	}
	for i := known; i < len(req.Messages); i++ {
		part := req
		part.Messages = slices.Clone(req.Messages[:i+1])
		read := 0
		for word := range strings.SplitAfterSeq(req.Messages[i].Text, " ") {
			if unread > sliceBytes && read > 0 {
				part.Messages[i].Text, unread = req.Messages[i].Text[:read-1], 0
				if err := l.Warm(ctx, part); err != nil {
					return err
				}
				part.Messages = slices.Clone(part.Messages) // the last request is kept
			}
			read, unread = read+len(word), unread+len(word)
		}
	}
	return nil
}
