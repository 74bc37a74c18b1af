package calendar_test

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// BenchmarkAnswers decides requests over 10,000 events in ten years, of which one in twenty is a series.
func BenchmarkAnswers(b *testing.B) {
	rules := []string{"WEEKLY;COUNT=30", "YEARLY", "MONTHLY;BYDAY=2TU", "WEEKLY;INTERVAL=2", "DAILY;COUNT=10"}
	events := []string{dentist}
	for i := range 9999 {
		start := time.Date(2018, 1, 1+i*3650/9999, 8+i%10, 0, 0, 0, time.UTC).Format("20060102T150405")
		event := fmt.Sprintf("UID:%d|SUMMARY:Review %d|DTSTART;TZID=Europe/Paris:%s|DURATION:PT1H", i, i, start)
		if i%20 == 0 {
			event += "|RRULE:FREQ=" + rules[i/20%len(rules)]
		}
		events = append(events, event)
	}
	talk := start(b)
	talk.connectFile(ics(events...))
	began := time.Now()
	talk.Plan("what's on today")
	b.Log("the first answer, which reads the copy, took", time.Since(began))
	for _, request := range []string{
		"what's on tomorrow", "what's on next month", "when do I next see the dentist", "what is my next meeting",
		"am I free on Thursday afternoon", "put lunch with Noor on Friday at noon", "cancel the review",
	} {
		b.Run(request, func(b *testing.B) {
			var took []time.Duration
			for b.Loop() {
				began := time.Now()
				if talk.Plan(request).Skill == "" {
					b.Fatal("it was not understood")
				}
				took = append(took, time.Since(began))
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
