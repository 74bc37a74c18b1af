package skills_test

import (
	"math"
	"testing"
)

func TestTheRiskOfHurryingGrowsWithWhatAWrongGuessWouldCost(t *testing.T) {
	talk := converse(t)
	talk.Say("remember that the parking lasts ten minutes")
	risk := func(text string) float64 { return talk.Turn(text).Risk() }

	answer, change := risk("what lasts ten minutes"), risk("set a timer for ten minutes")
	midway := risk("set a timer for an hour and a half and ten")
	if !(answer < change && change < 6 && change < midway) {
		t.Errorf("an answer risks %.1f, a change %.1f, and one that ends midway %.1f", answer, change, midway)
	}
	if open := risk("why do eclipses last ten minutes"); open <= answer || math.IsInf(open, 1) {
		t.Errorf("a question for the model risks %.1f, and one from memory %.1f", open, answer)
	}
	for _, text := range []string{"set a timer", "my sister lives in Leeds", "make me a strong tea"} {
		if !math.IsInf(risk(text), 1) {
			t.Errorf("%q would be hurried, at a risk of %.1f", text, risk(text))
		}
	}
}
