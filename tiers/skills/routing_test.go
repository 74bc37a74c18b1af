package skills_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"max/internal/testkit"
	"max/tiers/turn"
)

// A request with no skill is wrongly captured if it lands in one of these.
var capturing = []string{"timer", "alarm", "reminder", "list", "note", "clock", "math", "convert", "volume"}

// services are the families that SLURP's scenarios should reach. Its calendar holds reminders too.
var (
	services = map[string][]string{
		"calendar": {"calendar", "reminder"},
		"email":    {"mail", "contact"},
		"weather":  {"weather"},
		"news":     {"news"},
	}
	connected = []string{"calendar", "mail", "contact", "weather", "news", "briefing"}
)

func rows(b *testing.B, parts ...string) (table [][]string) {
	content, err := os.ReadFile(testkit.Data(b, parts...))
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
	if s.all++; hit {
		s.hits++
	}
}

func (s *share) percent() float64 { return 100 * float64(s.hits) / float64(s.all) }

// BenchmarkRouting scores understanding, in an empty data folder, by commands/families.tsv.
// It reports even and odd lines apart: mistakes are studied on the even ones only, so the odd
// ones are the figure. MAX_MISSES names a file for the even lines' mistakes.
func BenchmarkRouting(b *testing.B) {
	families := map[string][]string{}
	for _, row := range rows(b, "commands", "families.tsv") {
		families[row[0]+" "+row[1]] = strings.Split(row[2], ",")
	}
	// HWU64 has SLURP's labels, and two more that are controls.
	families["slurp general_repeat"], families["slurp general_commandstop"] = []string{"-"}, []string{"-"}
	talk := converse(b)
	var misses []string
	sets := []struct{ name, labels string }{{"clinc150", "clinc150"}, {"slurp", "slurp"}, {"hwu64", "slurp"}}
	for _, set := range sets {
		b.Run(set.name, func(b *testing.B) {
			var right, captured, stored [2]share
			for i, row := range rows(b, "commands", set.name+".tsv") {
				planned := talk.Turn(row[1])
				got := planned.Record().Skill
				if stored[i%2].count(planned.Unprompted()); planned.Unprompted() && i%2 == 0 {
					misses = append(misses, fmt.Sprintf("%s\tstored\t%s\t%s\t%s\n", set.name, row[0], got, row[1]))
				}
				want, listed := families[set.labels+" "+row[0]]
				if listed && want[0] == "-" {
					continue
				}
				wrong := slices.Contains(capturing, turn.Family(got))
				if listed {
					wrong = !slices.Contains(want, turn.Family(got))
					right[i%2].count(!wrong)
				} else {
					captured[i%2].count(wrong)
				}
				if wrong && i%2 == 0 {
					misses = append(misses, fmt.Sprintf("%s\t%t\t%s\t%s\t%s\n", set.name, listed, row[0], got, row[1]))
				}
			}
			for half, name := range []string{"studied", "unseen"} {
				b.ReportMetric(right[half].percent(), "%right-"+name)
				b.ReportMetric(captured[half].percent(), "%captured-"+name)
				b.ReportMetric(stored[half].percent(), "%stored-"+name)
			}
		})
	}
	b.Run("services", func(b *testing.B) {
		var right, captured [2]share
		for i, row := range rows(b, "commands", "slurp.tsv") {
			scenario, _, _ := strings.Cut(row[0], "_")
			got := talk.Plan(row[1]).Skill
			want, served := services[scenario]
			wrong := slices.Contains(connected, turn.Family(got))
			if served {
				wrong = !slices.Contains(want, turn.Family(got))
				right[i%2].count(!wrong)
			} else {
				captured[i%2].count(wrong)
			}
			if wrong && i%2 == 0 {
				misses = append(misses, fmt.Sprintf("services\t%t\t%s\t%s\t%s\n", served, row[0], got, row[1]))
			}
		}
		for half, name := range []string{"studied", "unseen"} {
			b.ReportMetric(right[half].percent(), "%right-"+name)
			b.ReportMetric(captured[half].percent(), "%captured-"+name)
		}
	})
	b.Run("general", func(b *testing.B) {
		var kept [2]share
		for i, text := range generalQuestions(b) {
			got := talk.Plan(text).Skill
			if kept[i%2].count(got != "answer"); got != "answer" && i%2 == 0 {
				misses = append(misses, fmt.Sprintf("general\tfalse\t\t%s\t%s\n", got, text))
			}
		}
		b.ReportMetric(kept[0].percent(), "%kept-from-model-studied")
		b.ReportMetric(kept[1].percent(), "%kept-from-model-unseen")
	})
	if path := os.Getenv("MAX_MISSES"); path != "" {
		if err := os.WriteFile(path, []byte(strings.Join(misses, "")), 0o644); err != nil {
			b.Fatal(err)
		}
	}
}

// generalQuestions are SLURP's and HWU64's questions of fact and of definition.
func generalQuestions(b *testing.B) (questions []string) {
	for _, row := range slices.Concat(rows(b, "commands", "slurp.tsv"), rows(b, "commands", "hwu64.tsv")) {
		if row[0] == "qa_factoid" || row[0] == "qa_definition" {
			questions = append(questions, row[1])
		}
	}
	return questions
}
