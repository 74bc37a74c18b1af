package english

// Concern is how surely a question is about the person, their people or their things.
type Concern int

// Only a General question may go to a site or to the bare model. An archive may answer any but an Own one.
const (
	General   Concern = iota
	MaybeOwn          // it sounds a little like such a question
	LikelyOwn         // it sounds just like one
	Own               // it also speaks of the asker, or names one of their people
)
