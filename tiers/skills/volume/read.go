package volume

import (
	"slices"
	"strconv"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
)

var (
	percent = pattern.Must(`percent|per cent`)
	much    = pattern.Must(`a lot|much|way`)
	top     = pattern.Must(`max|maximum|full|highest|loudest|fastest|all the way up|up all the way|high`)
	bottom  = pattern.Must(`min|minimum|lowest|quietest|slowest|all the way down|down all the way|low`)
	usual   = pattern.Must(`normal|normally|default|usual|regular|reset|original`)
	middle  = pattern.Must(`half|medium|halfway|middle`)
	// A level to end at: "up to 80", but not "too low to hear".
	target = pattern.Must(`to [the|level] ({n:number}|{n:percentage}|max|maximum|full|min|minimum|lowest|highest|normal|
		default|half|medium|low|high)|all the way`)
	amounts = pattern.Kinds{
		"number":     func(text string) bool { return len(phrase.Numbers(text)) > 0 && !strings.Contains(text, " ") },
		"percentage": hasPercent,
	}
)

func hasPercent(text string) bool {
	return strings.Contains(text, "%") || pattern.NewSentence(text, nil).Has(percent)
}

// inPercent scales a spoken amount. "Volume 7" is on a scale of ten, and "speed 1.5" a factor.
func (d dial) inPercent(n float64, saidPercent bool) float64 {
	switch {
	case saidPercent:
	case d.perUnit > 1 && n <= 3, n < 1:
		return n * 100
	case d.perUnit == 1 && n <= 10:
		return n * 10
	}
	return n
}

// number is the amount in the request, in percent. A length of time is none.
func (d dial) number(in understanding.Input) (float64, bool) {
	text := in.Text
	for _, length := range slices.Backward(phrase.Durations(text)) {
		text = phrase.Cut(text, length.Span)
	}
	found := phrase.Numbers(text)
	if len(found) == 0 || found[0].Ordinal {
		return 0, false
	}
	return d.inPercent(found[0].Value, hasPercent(text)), true
}

func (d dial) level(in understanding.Input) (float64, bool) {
	if n, ok := d.number(in); ok {
		return n, true
	}
	switch {
	case in.Has(top):
		return d.highest, true
	case in.Has(bottom):
		return d.lowest, true
	case in.Has(usual):
		normal, _ := strconv.ParseFloat(d.setting.Default, 64) // the settings' test checks each default
		return normal * d.perUnit, true
	case in.Has(middle):
		return halfway, true
	}
	return 0, false
}

func (d dial) readSet(in understanding.Input) *understanding.Reading {
	var args setArgs
	if level, ok := d.level(in); ok {
		args.Value = &level
	}
	return understanding.Call(d.action, args)
}

func (d dial) readTurn(in understanding.Input) *understanding.Reading {
	if _, ok := d.level(in); ok && pattern.NewSentence(in.Text, amounts).Has(target) {
		return d.readSet(in)
	}
	by, given := d.number(in)
	if !given && in.Has(much) {
		by = 2 * d.step
	}
	return in.Call(turnArgs{By: by})
}
