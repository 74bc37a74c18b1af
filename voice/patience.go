package voice

import "time"

// How long a pause must last to end the turn, before the patience setting.
const (
	waitClosed     = 128 * time.Millisecond
	waitOpen       = 576 * time.Millisecond // outlasts a pause of half a second
	waitHesitant   = 1200 * time.Millisecond
	waitUnfinished = 2 * time.Second
	waitIgnored    = 320 * time.Millisecond
)

// patience is how long to wait for more. The words decide where they can; otherwise the tone does.
func (t *turn) patience(tone func() (float64, error)) (time.Duration, error) {
	switch ending, words := t.draft.Ending(), plain(t.request); {
	case ending == Unfinished:
		return waitUnfinished, nil
	case opening.MatchString(words):
		return waitHesitant, nil
	case ending == Closed && !mayBeFirstWord(words):
		return waitClosed, nil
	}
	start := time.Now()
	finished, err := tone()
	t.ms["turn_end"] = since(start)
	if finished < 0.5 {
		return waitHesitant, err
	}
	return waitOpen, err
}
