package recognize

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

const (
	// beam is how far behind the best, in nats, a way of timing the tokens is still followed.
	beam         = 12
	framesAtOnce = 8
)

var impossible = math.Inf(-1)

// likelihood is the log probability of text over all its timings, however its sentence is closed.
func (a *Accurate) likelihood(frames []float32, text string) float64 {
	// reached holds, for each frame and the end, the log probability of being there after the tokens so far.
	reached := nowhere(len(frames)/a.predictorWidth + 1)
	reached[0] = 0
	p, err := a.predict(nil, a.blank)
	for _, token := range a.words.encode(strings.TrimRight(text, ".?!, ")) {
		if err == nil {
			reached, err = a.advance(frames, reached, p, token)
		}
		if err == nil {
			p, err = a.predict(p, token)
		}
	}
	if err != nil {
		return impossible
	}
	stop, end := a.words.ids["."], len(reached)-1
	closed, err := a.advance(frames, reached, p, stop, a.words.ids["?"], a.words.ids["!"])
	if err == nil {
		p, err = a.predict(p, stop)
	}
	if err == nil {
		_, err = a.advance(frames, closed, p)
	}
	if err != nil {
		return impossible
	}
	return either(reached[end], closed[end])
}

// advance spreads reached by steps that bring no token, and returns what is reached by one of tokens.
func (a *Accurate) advance(frames []float32, reached []float64, p prediction, tokens ...int64) ([]float64, error) {
	end, next := len(reached)-1, nowhere(len(reached))
	floor := slices.Max(reached[:end]) - beam
	var rows [][]float32
	for at, first := 0, 0; at < end; at++ {
		if reached[at] <= floor {
			continue
		}
		if at >= first+len(rows) {
			var err error
			if rows, err = a.logits(frames, at, framesAtOnce, p); err != nil {
				return nil, err
			}
			first = at
		}
		logits, lengths := rows[at-first][:a.blank+1], rows[at-first][a.blank+1:]
		blank, spoken := logChance(logits, a.blank), logChance(logits, tokens...)
		for length := range durations {
			chance := reached[at] + logChance(lengths, int64(length))
			to, onward := min(at+length, end), min(at+max(length, 1), end)
			next[to], reached[onward] = either(next[to], chance+spoken), either(reached[onward], chance+blank)
		}
	}
	return next, nil
}

func nowhere(size int) []float64 { return slices.Repeat([]float64{impossible}, size) }

// either adds two probabilities, given as their logarithms.
func either(a, b float64) float64 { return floats.LogSumExp([]float64{a, b}) }
