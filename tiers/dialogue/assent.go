package dialogue

import "max/internal/pattern"

// Assent is what words amount to when they only agree or refuse.
type Assent int

// The kinds of assent.
const (
	Neither Assent = iota // the words say something else, or something more
	Yes                   // plainly
	Okay                  // agrees, but might be mere acknowledgement
	Thanks
	No
	Cancel // drops the matter: "never mind"
)

// An utterance is read as a run of these pieces, so "yes please, go ahead" needs no entry of its own.
var pieces = []struct {
	assent  Assent
	pattern pattern.Pattern
}{
	{Yes, pattern.Must(`yes|yeah|yep|yup|aye|go ahead|do it|i confirm|confirm|confirmed|i am sure`)},
	{Okay, pattern.Must(`ok|sure|fine|right|all right|alright|correct|exactly|absolutely|definitely|of course|
		go on|go for it|why not|do that|do|i do|i did|that one|please do|send it|save it|approve [it]|approved|
		[that is|it is|that] [looks|sounds] (good|fine|great|perfect|right|correct|it)|that will do|that works`)},
	{Thanks, pattern.Must(`please|thanks [a lot]|thank you|cheers|ta`)},
	{No, pattern.Must(`no|nope|nah|not (really|now|that)|neither|none [of them]|do not [bother|do (it|that)|send it]|
		i (did|do) not|i would rather not`)},
	{Cancel, pattern.Must(`never mind [that|it]|(cancel|abort|forget|leave|drop|skip) (it|that)|cancel|abort|
		forget about it|[it] does not matter`)},
	{Neither, pattern.Must(`oh|well|actually|then|and|just|wait|max`)},
}

// afterYes may follow a yes, though alone it means something else.
var afterYes = pattern.Must(`(forget|delete|erase|remove|cancel|keep) (it|that|them|everything) [all]|all of (it|them)`)

const longestAssent = 10 // words

// ReadAssent is MAX's one reader of yes, no and cancel. Words that both agree and refuse are Neither.
func ReadAssent(text string) Assent {
	words := pattern.NewSentence(text, nil)
	if len(words.Words) > longestAssent {
		return Neither
	}
	said := map[Assent]bool{}
	for at := 0; at < len(words.Words); {
		assent, end := longestPiece(words, at, said[Yes])
		if end == at {
			return Neither
		}
		said[assent], at = true, end
	}
	if said[Yes] && (said[No] || said[Cancel]) {
		return Neither
	}
	for _, strongest := range []Assent{Cancel, No, Yes, Okay, Thanks} {
		if said[strongest] {
			return strongest
		}
	}
	return Neither
}

func longestPiece(words *pattern.Sentence, at int, agreed bool) (assent Assent, end int) {
	end = at
	try := func(as Assent, p pattern.Pattern) {
		for _, reached := range words.Ends(p, at) {
			if reached > end {
				assent, end = as, reached
			}
		}
	}
	if agreed {
		try(Yes, afterYes)
	}
	for _, piece := range pieces {
		try(piece.assent, piece.pattern)
	}
	return assent, end
}
