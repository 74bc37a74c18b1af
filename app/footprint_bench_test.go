package app_test

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"max/internal/testkit"
)

// BenchmarkFootprint measures `max listen` without Ollama: the time until it hears, then its
// memory after some turns, and its CPU in a room with a faint hiss: for ten seconds after a reply,
// while the speaker's stream may still run, and for twenty more.
func BenchmarkFootprint(b *testing.B) {
	for _, recognizer := range []string{"fast", "automatic"} {
		b.Run(recognizer, func(b *testing.B) { measureFootprint(b, recognizer) })
	}
}

func measureFootprint(b *testing.B, recognizer string) {
	room := testkit.NewRoom(b, 48000)
	p := newProgram(b, room.Env...)
	p.run("config", "set", "voice.recognizer", recognizer)
	p.run("doctor") // the first start after a download also prepares the models
	start := time.Now()
	resident := p.listen()
	b.ReportMetric(time.Since(start).Seconds(), "s-to-listen")

	for i, request := range []string{
		"Max, set a timer for twenty minutes.",
		"Max, what can you do?",
		"Max, could you put oat milk on the list for me?",
	} {
		from := len(room.Tape())
		room.Play(spoken(b, request))
		resident.turns(i + 1)
		reply(b, room, from)
	}
	hiss := filepath.Join(b.TempDir(), "hiss.wav")
	sox := exec.Command("sox", "-n", "-r", "48000", "-b", "16", hiss, "synth", "10", "pinknoise", "gain", "-45")
	if out, err := sox.CombinedOutput(); err != nil {
		b.Fatalf("sox: %v: %s", err, out)
	}
	running, err := process.NewProcess(int32(resident.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	_, _ = running.Percent(0) // starts the interval
	room.Play(hiss)
	afterReply, _ := running.Percent(0)
	room.Play(hiss)
	room.Play(hiss)
	busy, _ := running.Percent(0)
	memory, err := running.MemoryInfo()
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(afterReply, "%core-after-reply")
	b.ReportMetric(busy, "%core-idle")
	b.ReportMetric(float64(memory.RSS)/1e6, "MB")
	b.ReportMetric(0, "ns/op")
}
