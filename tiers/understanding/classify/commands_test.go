package classify_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"max/internal/testkit"
)

// A request with no skill is wrongly captured if it lands in one of these.
var capturing = []string{"timer", "alarm", "reminder", "list", "note", "clock", "math", "convert", "volume"}

func rows(b *testing.B, name string) (table [][]string) {
	content, err := os.ReadFile(testkit.Data(b, "commands", name))
	if err != nil {
		b.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		table = append(table, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return table
}

type share struct{ hits, all int }

func (s *share) count(hit bool) {
	s.all++
	if hit {
		s.hits++
	}
}

func (s *share) percent() float64 { return 100 * float64(s.hits) / float64(s.all) }

// likelyFamily is the family whose classes have more than half of the odds, if there is one.
func likelyFamily(odds map[string]float64) string {
	sums := map[string]float64{}
	for class, p := range odds {
		family, _, _ := strings.Cut(class, ".")
		if sums[family] += p; sums[family] > 0.5 {
			return family
		}
	}
	return ""
}

// BenchmarkCommands scores the classifier alone on public requests, by commands/families.tsv.
// Mistakes are studied on the even lines only, so the odd ones are the figure. MAX_MISSES names
// a file for the even lines' mistakes.
func BenchmarkCommands(b *testing.B) {
	families := map[string][]string{}
	for _, row := range rows(b, "families.tsv") {
		families[row[0]+" "+row[1]] = strings.Split(row[2], ",")
	}
	var misses strings.Builder
	for _, set := range []string{"clinc150", "slurp"} {
		b.Run(set, func(b *testing.B) {
			var right, captured, stored [2]share
			for i, row := range rows(b, set+".tsv") {
				odds := read(b, row[1], "").Odds
				stored[i%2].count(odds["statement lasting"] >= 0.8)
				want, listed := families[set+" "+row[0]]
				if listed && want[0] == "-" {
					continue
				}
				got := likelyFamily(odds)
				wrong := slices.Contains(capturing, got)
				if listed {
					wrong = !slices.Contains(want, got)
					right[i%2].count(!wrong)
				} else {
					captured[i%2].count(wrong)
				}
				if wrong && i%2 == 0 {
					fmt.Fprintf(&misses, "%s\t%t\t%s\t%s\t%s\n", set, listed, row[0], got, row[1])
				}
			}
			for half, name := range []string{"studied", "unseen"} {
				b.ReportMetric(right[half].percent(), "%right-"+name)
				b.ReportMetric(captured[half].percent(), "%captured-"+name)
				b.ReportMetric(stored[half].percent(), "%stored-"+name)
			}
		})
	}
	if path := os.Getenv("MAX_MISSES"); path != "" {
		if err := os.WriteFile(path, []byte(misses.String()), 0o644); err != nil {
			b.Fatal(err)
		}
	}
}
