package voice

import (
	"math"
	"strings"
	"sync"
	"time"
)

// How long a pause must last to end the turn, before the patience setting.
const (
	waitClosed     = 128 * time.Millisecond
	waitOpen       = 704 * time.Millisecond // outlasts a pause of half a second
	waitHesitant   = 1200 * time.Millisecond
	waitUnfinished = 2 * time.Second
	waitIgnored    = 320 * time.Millisecond
)

// Each further stretch of this length leaves a pause about a third as likely to be inside a request.
const pauseDecay = 160 * time.Millisecond

// An unfinished tone multiplies a risk by this. It cannot overrule the words: it is heard in about a
// third of the pauses inside requests, but also at a tenth of their ends.
const hesitation = 5

// waitFor is the silence that brings a risk down to that of one needless answer.
func waitFor(risk float64) time.Duration {
	return time.Duration(min(max(float64(pauseDecay)*math.Log(risk), float64(waitClosed)), float64(waitOpen)))
}

// weighTone gives the chance that the person has finished, by the sound alone. The work starts
// while the end of recognition leaves a core free, which the language model will not. By then most
// silences inside a word are over.
func (t *turn) weighTone() func() (float64, error) {
	samples := t.pieces[len(t.pieces)-1].samples
	tone := sync.OnceValues(func() (float64, error) { return t.loop.Engines.turnEnd.Finished(t.ctx, samples) })
	if t.awake || t.called {
		t.loop.running.Go(func() {
			select {
			case <-time.After(waitClosed - firstPause):
				_, _ = tone()
			case <-t.ctx.Done():
			}
		})
	}
	return tone
}

// patience is how long to wait for more. The words decide where they can; otherwise the tone and the risk do.
func (t *turn) patience(tone func() (float64, error)) (time.Duration, error) {
	ending, words := t.draft.Ending(), plain(t.request)
	switch {
	case ending == Unfinished:
		return waitUnfinished, nil
	case opening.MatchString(words):
		return waitHesitant, nil
	case ending == Closed && !mayBeFirstWord(words):
		if risk := t.draft.Risk(); strings.Contains(words, " ") && !math.IsInf(risk, 1) {
			return waitFor(risk), nil // "cancel all" is whole, but seldom the end
		}
		return waitClosed, nil
	}
	start := time.Now()
	finished, err := tone()
	t.ms["turn_end"] = since(start)
	risk := t.draft.Risk()
	if mayBeFirstWord(words) {
		risk = math.Inf(1)
	}
	switch {
	case finished >= 0.5:
		return waitFor(risk), err
	case math.IsInf(risk, 1):
		return waitHesitant, err
	}
	return waitFor(risk * hesitation), err
}
