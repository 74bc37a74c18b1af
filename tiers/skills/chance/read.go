package chance

import (
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
)

var (
	notation = regexp.MustCompile(`(?i)\b(\d*) ?d ?(\d+)\b`) // "3d6"
	dash     = regexp.MustCompile(`(\d)-(\d)`)
	again    = pattern.Must(`again|another|one more|once more`)
	twice    = pattern.Must(`twice|pair|couple`)
	picking  = pattern.Must(`number|numbers|digit`)
)

func isNotation(text string) bool { return notation.FindString(text) == text }

// figure is a whole number with the words on either side of it.
type figure struct {
	n             int
	before, after string
}

// figures gives a sentence's numbers. It writes "3d6" out as three dice of six sides.
func figures(text string) (found []figure) {
	text = dash.ReplaceAllString(notation.ReplaceAllString(text, " $1 dice $2 sided"), "$1 to $2")
	text = strings.NewReplacer("+", " plus ", "-sided", " sided").Replace(text)
	for _, n := range phrase.Numbers(text) {
		if n.Ordinal {
			continue
		}
		f := figure{n: int(max(-2*largest, min(2*largest, n.Value)))}
		if words := pattern.Words(text[:n.Start]); len(words) > 0 {
			f.before = words[len(words)-1].Text
		}
		if words := pattern.Words(text[n.End:]); len(words) > 0 {
			f.after = words[0].Text
		}
		found = append(found, f)
	}
	return found
}

// repeated is the last throw once more, if that is all that the words ask for.
func repeated(in understanding.Input) *understanding.Reading {
	asksOnlyThat := !slices.ContainsFunc(figures(in.Text), func(f figure) bool { return f.n != 1 })
	if !in.Topic.Is(in.Class) || !in.Has(again) || !asksOnlyThat {
		return nil
	}
	return &understanding.Reading{Call: in.Topic.Call}
}

func readCoin(in understanding.Input) *understanding.Reading {
	if reading := repeated(in); reading != nil {
		return reading
	}
	var args coinArgs
	if in.Has(twice) {
		args.Count = 2
	}
	for _, f := range figures(in.Text) {
		if f.before == "of" || slices.Contains([]string{"times", "coins", "flips", "tosses"}, f.after) {
			args.Count = f.n
		}
	}
	return in.Call(args)
}

const usualPick = 10 // the highest, for "pick a number"

func readDice(in understanding.Input) *understanding.Reading {
	if reading := repeated(in); reading != nil {
		return reading
	}
	var args diceArgs
	var bounds []int
	if in.Has(twice) {
		args.Count = 2
	}
	for _, f := range figures(in.Text) {
		switch {
		case f.after == "sided" || f.after == "sides":
			args.Highest = &f.n
		case f.before == "plus" || f.n < 0 && args.Highest != nil:
			args.Plus = f.n
		case f.before == "minus":
			args.Plus = -f.n
		case f.before == "under" || f.before == "below" || f.before == "than":
			bounds = append(bounds, f.n-1)
		case f.before == "between" || f.before == "from" || f.after == "to":
			bounds = append(bounds, f.n)
		case len(bounds) == 1 || f.before == "to":
			bounds = append(bounds, f.n)
		default:
			args.Count = max(args.Count, 1) * f.n
		}
	}
	switch {
	case len(bounds) > 1:
		args.Lowest, args.Highest = new(slices.Min(bounds)), new(slices.Max(bounds))
	case len(bounds) == 1:
		args.Highest = &bounds[0]
	case args.Highest == nil && in.Has(picking):
		args.Highest = new(usualPick)
	}
	return in.Call(args)
}
