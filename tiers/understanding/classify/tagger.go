package classify

import (
	"math"
	"slices"
)

// tag is a word's part in a slot. 0 is none; slot i begins with 2i+1 and continues with 2i+2.
type tag int

func (t tag) slot() int       { return int(t-1) / 2 }
func (t tag) begins() bool    { return t%2 == 1 }
func (t tag) continues() bool { return t > 0 && t%2 == 0 }

func (t tag) mayFollow(previous tag) bool {
	return !t.continues() || previous == t || previous == t-1
}

// tagsOf lists the tags that the class's examples use.
func (n *network) tagsOf(class string) []tag {
	tags := []tag{0}
	for _, name := range n.slotsOf[class] {
		slot := tag(slices.Index(n.slots, name))
		tags = append(tags, 2*slot+1, 2*slot+2)
	}
	return tags
}

// path is a tagging of the first words.
type path struct {
	last   tag
	score  float32
	before *path
}

// bestTags finds the likeliest well-formed tagging, by Viterbi's algorithm.
func (n *network) bestTags(context [][]float32, class string) []tag {
	allowed := n.tagsOf(class)
	classRow := n.tagClass.row(slices.Index(n.classes, class))
	paths := []path{{}}
	for _, vector := range context {
		hidden := n.tagHidden.apply(vector)
		add(hidden, classRow, 1)
		scores := n.tag.apply(rectify(hidden))
		longer := make([]path, len(allowed))
		for i, next := range allowed {
			longer[i] = n.extend(paths, next)
			longer[i].score += scores[next]
		}
		paths = longer
	}

	tags := make([]tag, len(context))
	best := n.extend(paths, 0).before // a sentence starts and ends outside any slot
	for i := range slices.Backward(tags) {
		tags[i], best = best.last, best.before
	}
	return tags
}

// extend gives the best way to follow one of the paths with a tag.
func (n *network) extend(paths []path, next tag) path {
	best := path{last: next, score: float32(math.Inf(-1))}
	for i, p := range paths {
		score := p.score + n.transitions.row(int(p.last))[next]
		if next.mayFollow(p.last) && score > best.score {
			best.score, best.before = score, &paths[i]
		}
	}
	return best
}
