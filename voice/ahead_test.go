package voice

import (
	"context"
	"slices"
	"strings"
	"testing"

	"max/voice/audio"
)

func TestALongRequestIsShownAndFedToTheModelAsItIsSpoken(t *testing.T) {
	const request = "tell me why the leaves of some trees turn red in the autumn " +
		"while others stay green all through the winter"
	for opening, forMAX := range map[string]bool{"Max, ": true, "Please ": false} {
		s := &script{t: t, mode: ByName}
		speech := scene(t, leadIn, opening+request)
		if err := engines.LoadHearing(); err != nil {
			t.Fatal(err)
		}
		l := NewLoop(t.Context(), s.config())
		ctx, stop := context.WithCancel(t.Context())
		partials, done := make(chan *turn), make(chan struct{})
		go func() {
			defer close(done)
			l.workAhead(ctx, false, partials)
		}()
		for end := 2 * audio.Samples(firstPartial); end < len(speech); end += audio.Samples(firstPartial) {
			sound := &piece{samples: slices.Concat(speech[:end], make([]float32, audio.Samples(leadOut)))}
			select {
			case partials <- &turn{loop: l, ctx: ctx, pieces: []*piece{sound}}:
			case <-done:
			}
			for len(l.posted) > 0 {
				(<-l.posted)()
			}
		}
		stop()
		<-done

		if shown := strings.Join(s.words, "") != ""; shown != forMAX || (len(s.prefetched) > 0) != forMAX {
			t.Errorf("%q: shown %q, fed %q", opening, s.words, s.prefetched)
		}
		for _, start := range s.prefetched {
			if !strings.HasPrefix(start, "tell me why") || strings.Contains(start, "winter") {
				t.Errorf("the model was fed %q", start)
			}
		}
	}
}
