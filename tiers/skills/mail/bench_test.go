package mail

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"max/providers/mail/mailtest"
)

// BenchmarkLargeInbox copies 20,000 messages of 250 words from Dovecot, and times whole turns.
func BenchmarkLargeInbox(b *testing.B) {
	r, random := connectedRig(b, everyday()...), rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.1, 5, 30_000)
	var letters []mailtest.Letter
	for n := range 20_000 {
		var text strings.Builder
		for range 250 {
			fmt.Fprintf(&text, "w%x ", words.Uint64())
		}
		letters = append(letters, mailtest.Letter{
			From:    fmt.Sprintf("Sender %d <s%[1]d@many.example>", random.IntN(2000)),
			Subject: fmt.Sprint("Report ", n),
			Text:    text.String(),
			At:      time.Now().Add(-time.Duration(random.IntN(85*24)) * time.Hour),
			Read:    n%10 != 0,
		})
	}
	r.box.Flood(letters)
	timed := func(work func()) float64 {
		start := time.Now()
		work()
		return float64(time.Since(start).Microseconds()) / 1000
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	firstCopy, refresh, before := timed(func() { r.sync() }), timed(func() { r.sync() }), heap()
	load := timed(func() { r.Say("check my mail") })
	held := heap() - before

	var turns, searches []float64
	for b.Loop() {
		for _, text := range []string{
			"anything new from Noor", "read it", "what's her number", "any mail today", "the second one",
			"search my mail for w1f w2a", "check my mail", "any mail from Gwen",
		} {
			turns = append(turns, timed(func() { r.Say(text) }))
		}
		const question = "when is the w3 w1f boiler service"
		searches = append(searches, timed(func() { r.mailbox.Passages(b.Context(), question, "") }))
	}
	p95 := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)*95/100] }
	for unit, value := range map[string]float64{
		"turn-p95-ms": p95(turns), "passages-p95-ms": p95(searches), "first-copy-ms": firstCopy,
		"refresh-ms": refresh, "load-ms": load, "view-MB": held,
	} {
		b.ReportMetric(value, unit)
	}
}
