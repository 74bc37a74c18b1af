package audio

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

func tone(hertz float64, rate int) Sound {
	samples := make([]float32, rate)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return Sound{samples, rate}
}

func TestAnotherRateKeepsPitchAndLength(t *testing.T) {
	rates := rapid.SampledFrom([]int{8000, 16000, 22050, 44100, 48000})
	rapid.Check(t, func(t *rapid.T) {
		hertz, from, to := rapid.Float64Range(100, 3000).Draw(t, "hertz"), rates.Draw(t, "from"), rates.Draw(t, "to")
		got, want := tone(hertz, from).At(to).Samples, tone(hertz, to).Samples
		if math.Abs(float64(len(got)-to)) > 2 {
			t.Fatalf("a second became %d samples", len(got))
		}
		for i := to / 10; i < to*9/10; i++ {
			if math.Abs(float64(got[i]-want[i])) > 0.02 {
				t.Fatalf("sample %d is %f, want %f", i, got[i], want[i])
			}
		}
	})
}

func TestADamagedFileIsReadOrRefusedButNeverCrashes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tone.wav")
	if err := WriteWAV(path, tone(440, Rate)); err != nil {
		t.Fatal(err)
	}
	sound, err := ReadWAV(path)
	if err != nil || len(sound.Samples) != Rate || math.Abs(Loudness(sound.Samples)-0.3535) > 0.001 {
		t.Fatalf("%d samples, %v", len(sound.Samples), err)
	}
	whole, _ := os.ReadFile(path)
	rapid.Check(t, func(t *rapid.T) {
		data := append([]byte{}, whole[:rapid.IntRange(44, 400).Draw(t, "length")]...)
		data[rapid.IntRange(0, 43).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if sound, err := ReadWAV(path); err == nil && sound.Rate != Rate {
			t.Fatalf("rate %d", sound.Rate)
		}
	})
}
