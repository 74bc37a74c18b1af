package voice

import (
	"slices"
	"strings"
	"time"

	"max/voice/audio"
	"max/voice/recognize"
	"max/voice/speakable"
)

// The fast recogniser's confidence below which the accurate one listens too: to any words, to those
// that no phrasing explains, to those that change something, and to those that fit nothing.
const unsure, unsureUnphrased, unsureOfChange, unsureOfMisfit = 0.55, 0.75, 0.8, 0.9

// reconsider is the best reading of the utterance, given the fast recogniser's.
func (t *turn) reconsider(first *utterance) *utterance {
	if !t.forMAX(first) || t.overheard(first) || isRefusal(first.words) || t.over != nil && !t.distinct {
		return first
	}
	if role := t.loop.Engines.Accurate.Role(); role == Unused || role == SecondOpinion && !t.doubtful(first) {
		return first
	}
	fitted := first.draft != nil && t.phrased(first)
	first.discard() // a language model would compete for the processor
	start := time.Now()
	defer func() { t.ms["second_opinion"] = since(start) }()
	second := t.secondOpinion(first, t.pieces)
	switch {
	case second == nil:
		return first
	case !t.distinct: // it must be certain, and no cough that passes for a yes
		sentence := second.Confidence >= unsureOfChange && strings.Contains(second.words, " ")
		if (sentence || t.plainly(second)) && second.words != "yes" && !backchannel.MatchString(second.words) {
			return second
		}
	case first.Confidence >= unsureUnphrased && second.words != "", t.phrased(second):
		return second
	default:
		if near := t.nearestVoice(first, second); near != nil {
			second.discard()
			return near
		}
		if !fitted || second.words != "" && t.draftOf(second).Direct() && !second.draft.Unclear() {
			return second
		}
		first.disputed = true
	}
	second.discard()
	return first
}

func (t *turn) doubtful(u *utterance) bool {
	switch {
	case u.words == "" || u.Confidence < unsure:
		return true
	case u.request == "" || murmur.MatchString(u.words) || u.Confidence >= unsureOfMisfit:
		return false
	}
	draft := t.draftOf(u)
	return draft.Ending() != Unfinished && (draft.Unclear() ||
		draft.Changes() && u.Confidence < unsureOfChange ||
		!t.phrased(u) && u.Confidence < unsureUnphrased)
}

// phrased reports words that a phrasing explains as they stand.
func (t *turn) phrased(u *utterance) bool {
	if u.request == "" {
		return false
	}
	draft := t.draftOf(u)
	return draft.Direct() && !draft.Guessed() && !draft.Unclear() && !draft.Unprompted()
}

// plainly reports such words that the recogniser is also sure of.
func (t *turn) plainly(u *utterance) bool { return u.Confidence >= unsureUnphrased && t.phrased(u) }

// secondOpinion is what the accurate recogniser hears in pieces, or nil if it fails.
func (t *turn) secondOpinion(first *utterance, pieces []*piece) *utterance {
	heard, err := t.transcribe(t.loop.Engines.Accurate, pieces, func(p *piece) *transcriptCache { return &p.second })
	if err != nil {
		t.loop.fault(t.ctx, err)
		return nil
	}
	if heard.Confidence < unsure && !isRefusal(plain(heard.Text)) { // it is seldom this unsure of real words
		heard = recognize.Transcript{}
	}
	u := t.address(heard)
	u.named, u.first = u.named || first.named, &first.Transcript
	return u
}

// nearestVoice is a request in the loudest stretch of the sound, or nil. Whoever addresses MAX is
// usually louder than others in the room, whose words run on before and after.
func (t *turn) nearestVoice(first, second *utterance) *utterance {
	const worthCutting = 700 * time.Millisecond // more than its margins take from the lead-in and lead-out
	whole := t.pieces[len(t.pieces)-1].samples
	near := foreground(whole)
	if len(t.pieces) > 1 || len(whole)-len(near) < audio.Samples(worthCutting) {
		return nil
	}
	u := t.secondOpinion(first, []*piece{{samples: near}})
	if u != nil && (!t.plainly(u) || u.draft.Changes() && runsOn(second.Text, u.words)) {
		u.discard()
		return nil
	}
	return u
}

// runsOn reports whether a sentence of text goes on after words, which may then be a request cut short.
func runsOn(text, words string) bool {
	sentences := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".?!", r) })
	return slices.ContainsFunc(sentences, func(s string) bool { return strings.Contains(plain(s), words+" ") })
}

// foreground is the stretch from the first syllable to the last that is within 6 dB of the loudest,
// with room for a soft one on each side.
func foreground(samples []float32) []float32 {
	const syllable, margin = 6 * audio.FrameSize, 8 * audio.FrameSize
	levels := []float64{0}
	for at := 0; at+syllable <= len(samples); at += audio.FrameSize {
		levels = append(levels, audio.Loudness(samples[at:at+syllable]))
	}
	from, to, floor := len(samples), 0, slices.Max(levels)/2
	for i, level := range levels[1:] {
		if level >= floor {
			from, to = min(from, i*audio.FrameSize), i*audio.FrameSize+syllable
		}
	}
	return samples[max(0, min(from, to)-margin):min(len(samples), to+margin)]
}

// reliable reports words that are certain enough to change something by. The accurate recogniser
// must be sure of each, or the fast one must find them likely too.
func (u *utterance) reliable() bool {
	const likelier, plausible = 0.5, 6 // a probability; nats
	switch {
	case u.disputed:
		return false
	case u.first == nil || u.Confidence < likelier:
		return u.Confidence >= likelier
	}
	return u.Weakest >= likelier || agrees(*u.first, u.Text, plausible)
}

func agrees(heard recognize.Transcript, text string, tolerance float64) bool {
	same := strings.Contains(asSpoken(heard.Text), asSpoken(text))
	return same || heard.Doubt != nil && heard.Doubt(text) <= tolerance
}

// asSpoken drops what the two recognisers write differently: punctuation, digits and "uh".
func asSpoken(text string) string {
	words := slices.DeleteFunc(strings.Fields(plain(speakable.Text(text))), murmur.MatchString)
	return " " + strings.Join(words, " ") + " "
}
