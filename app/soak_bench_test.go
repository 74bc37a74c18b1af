package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"max/internal/testkit"
)

// BenchmarkSoak gives a listening MAX 10,000 typed turns, and reports its memory along the way.
func BenchmarkSoak(b *testing.B) {
	p := newProgram(b, testkit.NewRoom(b, 48000).Env...)
	resident := &process.Process{Pid: int32(p.listen().Process.Pid)}
	say := converse(b, p.command(nil, "ask", "--json", "-"))
	requests := []string{
		"set a timer for # minutes", "how long is left", "get rid of that countdown for me would you",
		"add # oats to the shopping list", "so what have we got to buy at the shops", "clear the shopping list",
		"what is # percent of 80", "what time is it in Lima", "where is my passport", "help",
	}
	for n := range 10_000 {
		request := strings.ReplaceAll(requests[n%len(requests)], "#", fmt.Sprint(10+n/10))
		if reply := say(request); !strings.Contains(reply, `"status":"answered"`) {
			b.Fatal(reply)
		}
		if (n+1)%2000 == 0 {
			time.Sleep(time.Second)
			memory, err := resident.MemoryInfo()
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(memory.RSS)/1e6, fmt.Sprintf("MB-at-%05d", n+1))
		}
	}
	b.ReportMetric(0, "ns/op")
}
