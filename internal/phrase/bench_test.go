package phrase

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"max/internal/testkit"
)

type resolution struct {
	Values           []struct{ Value, Mod, Timezone string }
	FutureResolution map[string]any
	Mod              string
}

type specCase struct {
	Input   string
	Context struct{ ReferenceDateTime string }
	Results []struct {
		Text, Type, TypeName string
		Resolution, Value    *resolution
	}
}

// usable is one expression that the rule in docs/phrases.md selects.
type usable struct {
	input, text, kind string
	now               time.Time
	values            []string
}

func (r *resolution) plainValues() (values []string) {
	if r == nil || r.Mod != "" {
		return nil
	}
	for _, v := range r.Values {
		if v.Mod == "" && v.Timezone == "" {
			values = append(values, v.Value)
		}
	}
	for _, v := range r.FutureResolution {
		if s, ok := v.(string); ok {
			values = append(values, s)
		}
	}
	return values
}

func usableExpressions(b *testing.B) (all []usable) {
	seen := map[[2]string]bool{}
	const files = "DateTimeModel MergedParser DateParser TimeParser DateTimeParser DurationParser HolidayParser"
	for name := range strings.FieldsSeq(files) {
		data, err := os.ReadFile(testkit.Data(b, "phrases", "DateTime", name+".json"))
		if err != nil {
			b.Fatal(err)
		}
		var cases []specCase
		if err := json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &cases); err != nil {
			b.Fatal(err)
		}
		for _, c := range cases {
			ref := strings.Replace(cmp.Or(c.Context.ReferenceDateTime, "2016-11-07")+"T00:00:00", "T", " ", 1)[:19]
			now, err := time.Parse(time.DateTime, ref)
			if err != nil {
				b.Fatal(err)
			}
			for _, r := range c.Results {
				kind := strings.TrimPrefix(cmp.Or(r.TypeName, r.Type), "datetimeV2.")
				values := slices.DeleteFunc(cmp.Or(r.Resolution, r.Value).plainValues(), func(v string) bool {
					past := strings.HasPrefix(kind, "date") && (v < ref[:min(len(v), 19)] || v == ref)
					return past || !startsWith(v, isDigit)
				})
				key := [2]string{c.Input, strings.ToLower(r.Text)}
				single := slices.Contains([]string{"date", "time", "datetime", "duration"}, kind)
				if single && len(values) > 0 && !seen[key] {
					seen[key] = true
					all = append(all, usable{c.Input, r.Text, kind, now, values})
				}
			}
		}
	}
	return all
}

// read gives the values found where the expression stands in its sentence.
func (u usable) read() (got []string) {
	overlaps := func(s Span) bool {
		lower, text := strings.ToLower(u.input), strings.ToLower(u.text)
		return strings.Contains(lower[max(s.Start-len(text)+1, 0):min(s.End+len(text)-1, len(lower))], text)
	}
	if u.kind == "duration" {
		for _, d := range Durations(u.input) {
			if overlaps(d.Span) {
				got = append(got, strconv.FormatFloat(d.Value.Seconds(), 'f', -1, 64))
			}
		}
		return got
	}
	layout := map[string]string{"date": time.DateOnly, "time": time.TimeOnly, "datetime": time.DateTime}[u.kind]
	for _, m := range Moments(u.input, u.now) {
		if !slices.ContainsFunc(m.Spans, overlaps) || u.kind == "time" && !m.HasTime && !m.PartOfDay {
			continue
		}
		// The parser files record only one reading of an hour that the words leave open.
		for _, reading := range []Moment{m, m.Assume(false), m.Assume(true)} {
			got = append(got, reading.Time.Format(layout))
		}
	}
	return got
}

// BenchmarkDateTime scores the expressions that a reminder could use. Sentences
// with an even checksum were read during development; the others were not.
func BenchmarkDateTime(b *testing.B) {
	var right, all [2]float64
	for _, u := range usableExpressions(b) {
		half := crc32.ChecksumIEEE([]byte(u.input)) % 2
		all[half]++
		got := u.read()
		if slices.ContainsFunc(got, func(v string) bool { return slices.Contains(u.values, v) }) {
			right[half]++
		} else if half == 0 && testing.Verbose() {
			b.Logf("%q in %q: got %v, want %v", u.text, u.input, slices.Compact(got), u.values)
		}
	}
	b.ReportMetric(100*(right[0]+right[1])/(all[0]+all[1]), "%right")
	b.ReportMetric(100*right[0]/all[0], "%right-studied")
	b.ReportMetric(100*right[1]/all[1], "%right-unseen")
	b.ReportMetric(all[0]+all[1], "expressions")
}
