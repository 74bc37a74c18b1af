package voice

import (
	"math"
	"strings"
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

// tone is the chance that the person has finished, by the sound alone.
func (t *turn) tone() (float64, error) {
	return t.loop.Engines.turnEnd.Finished(t.ctx, t.pieces[len(t.pieces)-1].samples)
}

// patience is how long to wait for more. The words decide where they can; otherwise the risk does,
// with the tone if the answer changes something or should not be hurried.
func (t *turn) patience(tone func() (float64, error)) (time.Duration, error) {
	ending, words, risk := t.draft.Ending(), plain(t.request), t.draft.Risk()
	if ending != Unfinished && mayBeFirstWord(words) {
		ending, risk = Open, math.Inf(1)
	}
	unbounded := math.IsInf(risk, 1)
	switch {
	case ending == Unfinished:
		return waitUnfinished, nil
	case opening.MatchString(words):
		return waitHesitant, nil
	case ending == Closed && (unbounded || !strings.Contains(words, " ")):
		return waitClosed, nil
	case ending == Closed, !unbounded && !t.draft.Changes():
		return waitFor(risk), nil // "cancel all" is whole, but seldom the end
	}
	start := time.Now()
	finished, err := tone()
	t.ms["turn_end"] = since(start)
	switch {
	case finished >= 0.5:
		return waitFor(risk), err
	case unbounded:
		return waitHesitant, err
	}
	return waitFor(risk * hesitation), err
}
