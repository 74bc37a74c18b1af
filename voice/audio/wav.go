package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/natefinch/atomic"
	"github.com/tphakala/go-wav/pcm"
)

// Limits of a recording.
const (
	longestRecording = time.Hour
	largestRecording = 1 << 30
	lowestRate       = 4000
	highestRate      = 384000
)

// ReadWAV reads a WAV file of any rate, sample format and number of channels, as mono at Rate.
func ReadWAV(path string) (Sound, error) {
	if info, err := os.Stat(path); err != nil {
		return Sound{}, err
	} else if info.Size() > largestRecording {
		return Sound{}, fmt.Errorf("%s is larger than 1 GiB; split the recording", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Sound{}, err
	}
	defer func() { _ = file.Close() }()
	data, info, err := pcm.DecodeInterleaved(file, pcm.WithConvertTo(16))
	if err == nil && (info.SampleRate < lowestRate || info.SampleRate > highestRate) {
		err = errors.New("its sample rate is not between 4 and 384 kHz")
	}
	if err != nil {
		return Sound{}, fmt.Errorf("%s is not WAV audio that MAX can read (%w); save it as a PCM WAV file", path, err)
	}
	sound := Sound{make([]float32, len(data)/2/info.Channels), info.SampleRate}
	if sound.Duration() > longestRecording {
		return Sound{}, fmt.Errorf("%s lasts more than an hour; split the recording", path)
	}
	for i := range len(sound.Samples) * info.Channels {
		sample := int16(binary.LittleEndian.Uint16(data[2*i:]))
		sound.Samples[i/info.Channels] += float32(sample) / 32768 / float32(info.Channels)
	}
	return sound.At(Rate), nil
}

// WriteWAV saves the sound as 16-bit PCM. A failure leaves an existing file as it was.
func WriteWAV(path string, sound Sound) error {
	data := make([]byte, 0, 2*len(sound.Samples))
	for _, sample := range sound.Samples {
		clipped := max(-1, min(1, sample))
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(clipped)*math.MaxInt16))))
	}
	var file bytes.Buffer
	config := pcm.Config{SampleRate: sound.Rate, BitDepth: 16, Channels: 1}
	if err := pcm.EncodeInterleaved(&file, config, data); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &file); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
