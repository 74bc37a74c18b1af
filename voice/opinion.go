package voice

import (
	"slices"
	"strings"
	"time"

	"max/voice/recognize"
	"max/voice/speakable"
)

// The fast recogniser's confidence below which the accurate one listens too: to any words, to those
// that no phrasing explains, to those that change something, and to those that fit nothing or came
// through noise.
const unsure, unsureUnphrased, unsureOfChange, unsureOfMisfit = 0.55, 0.75, 0.8, 0.9

// How much less likely than its own words, in nats, a recogniser may find the other's: to take them
// in their place, and to agree with them.
const asLikely, plausible = 3, 6

// reconsider is the best reading of the utterance, given the fast recogniser's.
func (t *turn) reconsider(first *utterance) *utterance {
	settled := first.first != nil || isRefusal(first.words)
	if settled || !t.forMAX(first) || t.overheard(first) || t.over != nil && !t.distinct {
		return first
	}
	if !t.needsOpinion(first) {
		return first
	}
	fitted := first.draft != nil && t.phrased(first)
	first.discard() // a language model would compete for the processor
	start := time.Now()
	defer func() { t.ms["second_opinion"] = since(start) }()
	second := t.secondOpinion(first, t.pieces)
	if second == nil {
		return first
	}
	second = t.conceded(first, second)
	wellHeard := first.Confidence >= unsureUnphrased || agree(first.Text, second.Text)
	switch {
	case !t.distinct:
		if t.certain(second) {
			return second
		}
		first.disputed = second.words == ""
	case t.phrased(second) && second.draft.Changes() && first.Confidence < unsureOfChange:
		return t.withoutBystanders(first, second)
	case wellHeard && second.words != "", t.phrased(second):
		return second
	default:
		if near := t.nearestVoice(first, farQuieter, quieter); near != nil {
			return near.replacing(second)
		}
		if !fitted || second.words != "" && t.draftOf(second).Direct() && !second.draft.Unclear() {
			return second
		}
		first.disputed = true
	}
	second.discard()
	return first
}

// conceded is second with the fast recogniser's words, if only those are phrased and the accurate one
// finds them nearly as likely as its own. Otherwise it is second.
func (t *turn) conceded(first, second *utterance) *utterance {
	heard := second.Transcript
	oneWord := !strings.Contains(plain(first.Text), " ") // which might be taken for consent
	if oneWord || first.Confidence >= unsureOfMisfit || second.words == "" || t.fits(second) {
		return second
	}
	if heard.Doubt == nil || heard.Doubt(first.Text) > asLikely {
		return second
	}
	heard.Text = first.Text
	u := t.address(heard)
	u.named, u.first = second.named, second.first
	if !t.phrased(u) {
		u.discard()
		return second
	}
	second.discard()
	return u
}

// certain reports words that outweigh the detector's doubt that they are speech. A cough can pass for a yes.
func (t *turn) certain(u *utterance) bool {
	sentence := u.Confidence >= unsureOfChange && strings.Contains(u.words, " ")
	return (sentence || t.plainly(u)) && u.words != "yes" && !backchannel.MatchString(u.words)
}

func (t *turn) needsOpinion(first *utterance) bool {
	switch t.loop.Engines.Accurate.Role() {
	case Unused:
		return false
	case SecondOpinion:
		return t.doubtful(first)
	case Preferred: // where nothing is in doubt, it would only delay the answer
		return t.doubtful(first) || first.Confidence < unsureOfMisfit && first.request != "" && !t.phrased(first)
	default:
		return true
	}
}

func (t *turn) doubtful(u *utterance) bool {
	switch {
	case u.words == "" || u.Confidence < unsure:
		return true
	case u.request == "" || murmur.MatchString(u.words) || u.Confidence >= unsureOfMisfit:
		return false
	case t.noisy:
		return true
	}
	draft := t.draftOf(u)
	return draft.Ending() != Unfinished && (draft.Unclear() ||
		draft.Changes() && u.Confidence < unsureOfChange ||
		!t.phrased(u) && u.Confidence < unsureUnphrased)
}

// fits reports words that a phrasing explains, if need be with a misheard one mended.
func (t *turn) fits(u *utterance) bool {
	if u.request == "" {
		return false
	}
	draft := t.draftOf(u)
	return draft.Direct() && !draft.Guessed() && !draft.Unprompted()
}

// phrased reports words that fit as they stand.
func (t *turn) phrased(u *utterance) bool { return t.fits(u) && !u.draft.Unclear() }

// plainly reports words that fit and that the recogniser is sure of, or several that are phrased, as
// noise and other talk hardly ever are.
func (t *turn) plainly(u *utterance) bool {
	return u.Confidence >= unsureUnphrased && t.fits(u) || strings.Contains(u.words, " ") && t.phrased(u)
}

// secondOpinion is what the accurate recogniser hears in pieces, or nil if it fails.
func (t *turn) secondOpinion(first *utterance, pieces []*piece) *utterance {
	heard, err := t.transcribe(t.loop.Engines.Accurate, pieces, func(p *piece) *transcriptCache { return &p.second })
	if err != nil {
		t.loop.fault(t.ctx, err)
		return nil
	}
	words := plain(heard.Text)
	agreed := words == plain(first.Text) && strings.Contains(words, " ")
	if heard.Confidence < unsure && !agreed && !isRefusal(words) { // it is seldom this unsure of real words
		heard = recognize.Transcript{}
	}
	u := t.address(heard)
	u.named, u.first = u.named || first.named, &first.Transcript
	return u
}

// reliable reports words that are certain enough to act on. The accurate recogniser must be sure of them
// all and of each, or the fast one must find them likely too. In a din it finds almost anything likely,
// so unsure words that fit no phrasing it must have heard itself.
func (u *utterance) reliable(draft Draft) bool {
	const likelier = 0.5
	sure := u.Confidence >= unsureOfChange
	switch {
	case u.disputed:
		return false
	case u.first == nil || u.Confidence < likelier:
		return u.Confidence >= likelier
	case sure && u.Weakest >= likelier, agree(u.first.Text, u.Text):
		return true
	case strings.Contains(asSpoken(u.first.Text), asSpoken(u.Text)):
		return sure || !draft.Guessed() // or else it may be the start of something else
	}
	return (sure || !draft.Guessed()) && u.first.Doubt != nil && u.first.Doubt(u.Text) <= plausible
}

func agree(a, b string) bool { return asSpoken(a) == asSpoken(b) }

// clockWords gives "four o five p m" the spelling of "four oh five PM".
var clockWords = strings.NewReplacer(" o ", " oh ", " a m ", " am ", " p m ", " pm ")

// asSpoken drops what the two recognisers write differently: punctuation, digits, clock times and "uh".
func asSpoken(text string) string {
	spelt := clockWords.Replace(" " + plain(speakable.Text(text)) + " ")
	words := slices.DeleteFunc(strings.Fields(spelt), murmur.MatchString)
	return " " + strings.Join(words, " ") + " "
}
