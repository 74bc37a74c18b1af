package voice

import (
	"slices"
	"strings"
	"time"

	"max/voice/audio"
	"max/voice/wake"
)

// Whoever addresses MAX is usually louder than others in the room, whose words run on before and after.
// These are shares of the loudest syllable's level: 12 dB under it, and 6 dB.
const farQuieter, quieter = 0.25, 0.5

// calledOverTalk is the request from MAX's name on, if somebody else's words ran into the name or
// noise has blurred it. Otherwise it is u.
func (t *turn) calledOverTalk(u *utterance) *utterance {
	name := t.loop.Settings().Name
	if t.forMAX(u) || len(t.pieces) > 1 || !wake.Mentions(u.Text, name) {
		return u
	}
	whole := t.pieces[0].samples
	if from, _ := foreground(whole, quieter); from >= audio.Samples(leadIn) {
		rest := []*piece{{samples: whole[from:]}}
		if heard, err := t.firstOpinion(rest); err == nil && t.namesExactly(heard.Text) {
			t.pieces = rest
			return t.address(heard)
		}
	}
	if t.loop.Engines.Accurate.Role() != Unused && u.Confidence < unsureOfMisfit {
		if second := t.secondOpinion(u, t.pieces); second != nil && t.namesExactly(second.Text) {
			return second
		}
	}
	return u
}

func (t *turn) namesExactly(text string) bool {
	_, found := wake.Find(text, t.loop.Settings().Name, nil)
	return found
}

// nearestVoice is a request in the loud part of the sound, or nil. It tries each share in turn.
func (t *turn) nearestVoice(first *utterance, shares ...float64) *utterance {
	const worthCutting = 700 * time.Millisecond // more than its margins take from the lead-in and lead-out
	if len(t.pieces) > 1 {
		return nil
	}
	whole := t.pieces[0].samples
	longest := len(whole) - audio.Samples(worthCutting)
	for _, share := range shares {
		from, to := foreground(whole, share)
		if to-from > longest {
			continue
		}
		longest = to - from - 1
		part := []*piece{{samples: whole[from:to]}}
		u := t.secondOpinion(first, part)
		if u == nil {
			return nil
		}
		if !t.plainly(u) {
			u.discard()
			continue
		}
		if heard, err := t.firstOpinion(part); err == nil {
			u.first = &heard // the two can agree only about the same sound
		}
		return u
	}
	return nil
}

// withoutBystanders is a change without any far quieter words around it, which a name or an item would take in.
func (t *turn) withoutBystanders(first, second *utterance) *utterance {
	near := t.nearestVoice(first, farQuieter)
	if near == nil {
		return second
	}
	if near.words == second.words || !strings.Contains(second.words, near.words) {
		near.discard()
		return second
	}
	return near.replacing(second)
}

// replacing puts a part in place of the whole. If it may have been cut short, a change or a mending
// is disputed.
func (u *utterance) replacing(whole *utterance) *utterance {
	whole.discard()
	cut := runsOn(whole.Text, u.words) || whole.words == "" && runsOn(whole.first.Text, u.words)
	u.disputed = (u.draft.Changes() || u.draft.Unclear()) && cut
	return u
}

// runsOn reports whether a sentence of text goes on after words, the last of which may be cut.
func runsOn(text, words string) bool {
	sentences := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".?!", r) })
	return slices.ContainsFunc(sentences, func(s string) bool {
		_, after, _ := strings.Cut(plain(s), words)
		return after != ""
	})
}

// foreground is the stretch from the first syllable to the last that has this share of the loudest
// one's level, with room for a soft one on each side.
func foreground(samples []float32, share float64) (from, to int) {
	const syllable, margin = 6 * audio.FrameSize, 8 * audio.FrameSize
	levels := []float64{0}
	for at := 0; at+syllable <= len(samples); at += audio.FrameSize {
		levels = append(levels, audio.Loudness(samples[at:at+syllable]))
	}
	from, floor := len(samples), share*slices.Max(levels)
	for i, level := range levels[1:] {
		if level >= floor {
			from, to = min(from, i*audio.FrameSize), i*audio.FrameSize+syllable
		}
	}
	return max(0, min(from, to)-margin), min(len(samples), to+margin)
}
