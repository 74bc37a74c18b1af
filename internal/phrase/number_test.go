package phrase

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestNumbers(t *testing.T) {
	for text, want := range map[string][]float64{
		"Twenty-five":                     {25},
		"1,200.5 or .5":                   {1200.5, .5},
		"three point one four":            {3.14},
		"point five":                      {.5},
		"the point is moot":               nil,
		"1 1/2 cups and 2½":               {1.5, 2.5},
		"two thirds of ninety":            {2. / 3, 90},
		"two and three quarters":          {2.75},
		"half a dozen":                    {6},
		"a couple of":                     {2},
		"a hundred and five":              {105},
		"one hundred and two hundred":     {100, 200},
		"two million three thousand six":  {2003006},
		"two thousand and nine":           {2009},
		"a thousand and 5":                {1000, 5},
		"1.5 million":                     {1.5e6},
		"thousand":                        {1000},
		"nineteen hundred":                {1900},
		"minus four":                      {-4},
		"9 minus 4":                       {9, 4},
		"9-4 and -2":                      {9, 4, -2},
		"seven thirty":                    {7, 30},
		"the twenty-third and the 2nd":    {23, 2},
		"two dozen and a half":            {30},
		"a hundred and a half":            {150},
		"three million and a quarter":     {3.25e6},
		"two and a half hundred thousand": {250000},
		"5 and a 1/4":                     {5.25},
		"two half hours":                  {2, .5},
		"2,75 and 2,750":                  {2.75, 2750},
		"0,125":                           {.125},
		"6,7 and 8":                       {6, 7, 8},
		"May 3,10":                        {3, 10},
		"two lakh fifty thousand":         {250000},
		"1,50,000":                        {150000},
		"the two third floors":            {2, 3},
		"1,2,3":                           {1, 2, 3},
	} {
		var got []float64
		for _, n := range Numbers(text) {
			got = append(got, n.Value)
		}
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestDurations(t *testing.T) {
	for _, c := range []struct{ text, want, rest string }{
		{"a 5-minute egg timer", "5m", "a egg timer"},
		{"for an hour and a half, thanks", "90m", "for , thanks"},
		{"1 1/2 hours", "90m", ""},
		{"two and a half minutes", "150s", ""},
		{"a couple of minutes", "2m", ""},
		{"a few seconds", "3s", ""},
		{"Half an hour", "30m", ""},
		{"a half-hour nap", "30m", "nap"},
		{"three quarters of an hour", "45m", ""},
		{"1h30m", "90m", ""},
		{"an hour twenty", "80m", ""},
		{"1 hour, 5 minutes and 3 seconds", "1h5m3s", ""},
		{"a thirty second timer", "30s", "a timer"},
		{"a second timer for 2 mins", "2m", "a second timer for"},
		{"two 10 minute timers", "10m", "two timers"},
		{"ten more minutes", "10m", ""},
		{"another minute", "1m", ""},
		{"1:30:00", "90m", ""},
		{"2:30 minutes", "150s", ""},
		{"thé for 0.5 hours", "30m", "thé for"},
	} {
		want, _ := time.ParseDuration(c.want)
		got := Durations(c.text)
		if len(got) != 1 || got[0].Value != want || Cut(c.text, got[0].Span) != c.rest {
			t.Errorf("%q: got %v, want %v leaving %q", c.text, got, want, c.rest)
		}
	}
	if got := Durations("99999999999999999999 years"); got[0].Value != math.MaxInt64 {
		t.Errorf("a huge length wrapped to %v", got[0].Value)
	}
}

func TestSaidDurationsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := time.Duration(rapid.IntRange(0, 40*86400).Draw(t, "seconds")) * time.Second
		if got := Durations(SayDuration(d)); len(got) != 1 || got[0].Value != d {
			t.Fatalf("%q read as %v", SayDuration(d), got)
		}
	})
}
