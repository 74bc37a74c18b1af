package memory_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"max/internal/testkit"
	"max/tiers/skills/memory"
	"max/tiers/turn"
)

// tally counts the replies to questions about facts. A question with no expected phrase has no answer in memory.
type tally struct {
	asked, right, wrongSure, unanswerable, answeredAnyway, notKept float64
	failures                                                       []string
}

func (c *tally) add(row []string, r turn.Record) {
	cited := len(r.Sources) > 0
	direct := cited && r.Tier == 1 && r.Model == ""
	right := direct && slices.ContainsFunc(strings.Split(row[2], "|"), func(phrase string) bool {
		return strings.Contains(spokenForm(r.Reply), spokenForm(phrase))
	})
	if row[2] == "" {
		if c.unanswerable, right = c.unanswerable+1, !cited; cited {
			c.answeredAnyway++
		}
	} else if c.asked++; right {
		c.right++
	}
	if !right && r.Certainty == turn.Sure {
		c.wrongSure++
	}
	if !right {
		c.failures = append(c.failures, fmt.Sprintf("%s -> %s [%s]", strings.Join(row, " | "), r.Reply, r.Certainty))
	}
}

var unspoken = regexp.MustCompile(`['’?,!]|\.(\s|$)`)

// spokenForm writes a text as a recogniser might: no capitals, apostrophes or stops.
func spokenForm(text string) string { return strings.ToLower(unspoken.ReplaceAllString(text, "$1")) }

// score tells one memory every statement, then asks each question on its own. It tallies the odd and
// the even lines. A statement that is not kept as it stands is counted, and stored outright.
func score(t testing.TB, path string, form func(string) string) (halves [2]tally) {
	h, set := newHome(t), rows(t, path)
	for i, row := range set {
		if row[0] == "" {
			continue
		}
		if r := h.say(form(row[0])); r.Skill != "memory.remember" || r.Status != turn.Answered {
			halves[i%2].notKept++
			h.mustDo("memory.remember", memory.Telling{Text: form(row[0])})
		}
	}
	for i, row := range set {
		halves[i%2].add(row, h.preview(form(row[1])))
	}
	return halves
}

var forms = map[string]func(string) string{"typed": strings.TrimSpace, "spoken": spokenForm}

// BenchmarkEverydayFacts scores 200 model-labelled facts and questions that were written apart from the code.
// With MAX_FAILURES set it lists the failures among the odd lines; the even ones are held out.
func BenchmarkEverydayFacts(b *testing.B) {
	for name, form := range forms {
		b.Run(name, func(b *testing.B) {
			halves := score(b, "testdata/everyday.tsv", form)
			odd, even := halves[0], halves[1]
			b.ReportMetric(100*(odd.right+even.right)/(odd.asked+even.asked), "%right")
			b.ReportMetric(100*odd.right/odd.asked, "%right-odd")
			b.ReportMetric(100*even.right/even.asked, "%right-even")
			b.ReportMetric(100*(odd.wrongSure+even.wrongSure)/(odd.asked+even.asked), "%wrong-and-sure")
			b.ReportMetric(100*(odd.notKept+even.notKept)/(odd.asked+even.asked), "%not-kept-unasked")
			listFailures(odd.failures)
		})
	}
}

func listFailures(failures []string) {
	if os.Getenv("MAX_FAILURES") != "" {
		fmt.Println(strings.Join(failures, "\n"))
	}
}

// The practice set is model-labelled, and the matcher was tuned on it:
// it guards against regressions and measures nothing.
func TestPracticeSet(t *testing.T) {
	for name, form := range forms {
		halves := score(t, "testdata/practice.tsv", form)
		a, b := halves[0], halves[1]
		listFailures(slices.Concat(a.failures, b.failures))
		right := (a.right + b.right) / (a.asked + b.asked)
		stray := (a.answeredAnyway + b.answeredAnyway) / (a.unanswerable + b.unanswerable)
		report := fmt.Sprintf("%s: %.1f%% right, %.1f%% of the unanswerable answered, %v wrong and sure",
			name, 100*right, 100*stray, a.wrongSure+b.wrongSure)
		if t.Log(report); right < 0.88 || stray > 0.1 || a.wrongSure+b.wrongSure > 1 {
			t.Error(report)
		}
	}
}

// BenchmarkOtherRequests puts public requests to a memory that holds the practice facts, with no
// skill before it to take its own. MAX_FAILURES lists those taken among the odd lines.
func BenchmarkOtherRequests(b *testing.B) {
	h := newHome(b)
	for _, row := range rows(b, "testdata/practice.tsv") {
		h.tell(row[0])
	}
	for _, set := range []string{"clinc150", "slurp", "hwu64"} {
		b.Run(set, func(b *testing.B) {
			requests := rows(b, testkit.Data(b, "commands", set+".tsv"))
			var stored, answered, n float64
			var taken []string
			var times []time.Duration
			for i := 0; i < len(requests); i += 1 + 2*(len(requests)/6000) {
				start := time.Now()
				r := h.preview(requests[i][1])
				n, times = n+1, append(times, time.Since(start))
				switch {
				case r.Skill == "memory.remember" && r.Status == turn.Answered:
					stored++
				case len(r.Sources) > 0:
					answered++
				default:
					continue
				}
				if i%2 == 0 {
					taken = append(taken, requests[i][0]+": "+requests[i][1]+" -> "+r.Reply)
				}
			}
			slices.Sort(times)
			b.ReportMetric(100*stored/n, "%stored")
			b.ReportMetric(100*answered/n, "%answered-from-facts")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
			listFailures(taken)
		})
	}
}
