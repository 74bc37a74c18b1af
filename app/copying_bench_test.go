package app_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"max/providers/mail/mailtest"
)

// BenchmarkTurnsDuringAFirstCopy times spoken commands as BenchmarkTurnLatency does: on a quiet MAX,
// and while it copies 20,000 messages and 10,000 events. The copy is made again and again, so that
// one is under way throughout.
func BenchmarkTurnsDuringAFirstCopy(b *testing.B) {
	b.Cleanup(mailtest.Stop)
	box, row := mailtest.New(b), recordedRequests(b, "direct")
	box.Unread() // Dovecot makes the folder at the first login
	box.Flood(mailtest.Many(20_000))
	services := [][]string{
		{"mail", "imap://" + box.Plain, "--user", box.User, "--password-env", "MAX_TEST_PASSWORD"},
		{"calendar", largeCalendar(b, 10_000)},
	}
	var totals [2]timing
	for i, name := range []string{"quiet", "copying"} {
		p := newProgram(b, "MAX_TEST_PASSWORD="+mailtest.Password)
		p.run("config", "set", "wake.mode", "open")
		stop, copies := make(chan struct{}), make(chan int, 1)
		if name == "copying" {
			go func() { copies <- p.copyUntil(stop, services) }()
		}
		turns := afterWarmUp(b, totals[i].measure(b, p.env, row.clips, binary(b), "listen", "--json"))
		close(stop)
		totals[i].print(name)
		b.ReportMetric(percentile(totals[i].Waits, 0.5), name+"-median-ms")
		b.ReportMetric(percentile(totals[i].Waits, 0.95), name+"-p95-ms")
		b.ReportMetric(float64(row.wrong(turns)), name+"-wrong-replies")
		if name == "copying" {
			made := <-copies
			if b.ReportMetric(float64(made), "copies"); made == 0 {
				b.Error("no copy was made while MAX listened")
			}
		}
	}
	b.ReportMetric(0, "ns/op")
}

// copyUntil connects and disconnects each service in turn while MAX runs, and counts the whole copies.
func (p *program) copyUntil(stop <-chan struct{}, services [][]string) (copies int) {
	for n := 0; ; n++ {
		select {
		case <-stop:
			return copies
		case <-time.After(10 * time.Millisecond):
		}
		if _, err := os.Stat(filepath.Join(p.home, "max.sock")); err != nil {
			continue
		}
		service := services[n%len(services)]
		if p.command(nil, append([]string{"connect"}, service...)...).Run() == nil {
			copies++
		}
		_ = p.command(nil, "disconnect", service[0]).Run() // MAX may have ended meanwhile
	}
}

// largeCalendar writes events over the two years around today. One in twenty is weekly.
func largeCalendar(b *testing.B, events int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n")
	for n := range events {
		later := time.Duration(3+random.IntN(18)) * time.Hour // so that none is announced during the run
		start := time.Now().UTC().AddDate(0, 0, random.IntN(730)-365).Add(later)
		fmt.Fprintf(&text, "BEGIN:VEVENT\r\nUID:%d\r\nSUMMARY:Meeting %[1]d\r\nDTSTART:%s\r\nDURATION:PT1H\r\n",
			n, start.Format("20060102T150405Z"))
		if n%20 == 0 {
			text.WriteString("RRULE:FREQ=WEEKLY\r\n")
		}
		text.WriteString("END:VEVENT\r\n")
	}
	path := filepath.Join(b.TempDir(), "large.ics")
	if err := os.WriteFile(path, []byte(text.String()+"END:VCALENDAR\r\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}
