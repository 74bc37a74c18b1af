package recognize

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/voice/audio"
)

var (
	tiny       = shape{layers: 2, width: 64, heads: 2, predictorWidth: 32}
	tinyPieces = []string{"<unk>", "<a>", "<b>", "<|pnc|>", "▁a", "▁b", "▁", "a", "b", "A", ".", "?", "!", "я"}
)

// tinyTensors are the names and shapes of the published model's tensors, at a tiny size.
func tinyTensors() map[string][]int {
	w, p, channels, tokens := tiny.width, tiny.predictorWidth, tiny.width/4, len(tinyPieces)+1
	tensors := map[string][]int{"decoder.embedding.weight": {tokens, p}}
	biased := func(name string, shape ...int) { tensors[name+".weight"], tensors[name+".bias"] = shape, shape[:1] }
	biased("decoder.decoder_projector", p, p)
	biased("encoder_projector", p, w)
	biased("joint.head", tokens+durations, p)
	biased("encoder.subsampling.linear", w, channels*melBands>>halvings)
	for _, layer := range []string{"0", "2", "5"} {
		biased("encoder.subsampling.layers."+layer, channels, 1, 3, 3)
	}
	for _, layer := range []string{"3", "6"} {
		biased("encoder.subsampling.layers."+layer, channels, channels, 1, 1)
	}
	for _, part := range []string{"ih_l0", "hh_l0", "ih_l1", "hh_l1"} {
		tensors["decoder.lstm.weight_"+part], tensors["decoder.lstm.bias_"+part] = []int{4 * p, p}, []int{4 * p}
	}
	for i := range tiny.layers {
		layer := fmt.Sprintf("encoder.layers.%d.", i)
		add := func(names string, shape ...int) {
			for name := range strings.FieldsSeq(names) {
				tensors[layer+name] = shape
			}
		}
		for norm := range strings.FieldsSeq("feed_forward1 self_att conv feed_forward2 out") {
			biased(layer+"norm_"+norm, w)
		}
		for projection := range strings.FieldsSeq("q k v o relative_k") {
			add("self_attn."+projection+"_proj.weight", w, w)
		}
		add("self_attn.bias_u self_attn.bias_v", tiny.heads, w/tiny.heads)
		add("feed_forward1.linear1.weight feed_forward2.linear1.weight", 4*w, w)
		add("feed_forward1.linear2.weight feed_forward2.linear2.weight", w, 4*w)
		add("conv.pointwise_conv1.weight", 2*w, w, 1)
		add("conv.depthwise_conv.weight", w, 1, kernelSize)
		add("conv.pointwise_conv2.weight", w, w, 1)
		add("conv.norm.weight conv.norm.bias conv.norm.running_mean conv.norm.running_var", w)
	}
	return tensors
}

// publishTiny writes a model with seeded random weights, in the form that Parakeet is published in.
func publishTiny(t *testing.T) (dir string) {
	header, ids := map[string]any{}, map[string]int{}
	var data []byte
	for name, shape := range tinyTensors() {
		var seed [32]byte
		copy(seed[:], name[max(0, len(name)-len(seed)):])
		random, start, size := rand.New(rand.NewChaCha8(seed)), len(data), 1
		for _, length := range shape {
			size *= length
		}
		for range size {
			value := random.NormFloat64() / 4
			if strings.HasSuffix(name, "running_var") {
				value = 1 + value*value
			}
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(value)))
		}
		header[name] = map[string][]int{"shape": shape, "data_offsets": {start, len(data)}}
	}
	for id, piece := range tinyPieces {
		ids[piece] = id
	}
	encoded, _ := json.Marshal(header)
	words, _ := json.Marshal(map[string]any{"model": map[string]any{"vocab": ids}})
	weights := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(encoded))), encoded, data)
	dir = t.TempDir()
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "model.safetensors"), weights, 0o600),
		os.WriteFile(filepath.Join(dir, wordsFile), words, 0o600),
	); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAConvertedModelRunsAtAnyLength(t *testing.T) {
	dir := t.TempDir()
	if err := tiny.convert(t.Context(), publishTiny(t), dir, func(int64) {}); err != nil {
		t.Fatal(err)
	}
	a, err := tiny.open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	random, scored := rand.New(rand.NewPCG(1, 2)), 0
	for _, length := range []int{0, 1, shortestSound, 2560, 2561, 2720, 3839, audio.Rate, 3 * audio.Rate} {
		hiss := make([]float32, length)
		for i := range hiss {
			hiss[i] = float32(random.NormFloat64() / 10)
		}
		heard, err := a.Transcribe(t.Context(), hiss)
		if err != nil || strings.ContainsAny(heard.Text, "<я") || !(heard.Weakest <= heard.Confidence+1e-9) {
			t.Fatalf("%d samples: %+v, %v", length, heard, err)
		}
		if heard.Doubt == nil || heard.Text == "" {
			continue
		}
		if scored++; math.IsNaN(heard.Doubt("a b")) {
			t.Errorf("%d samples: the doubt is no number", length)
		}
	}
	if scored == 0 {
		t.Error("no length gave any words")
	}
}

func TestAConversionEndsWhenCancelledOrCutShort(t *testing.T) {
	from := publishTiny(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := tiny.convert(ctx, from, t.TempDir(), func(int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled conversion gave %v", err)
	}
	if err := os.Truncate(filepath.Join(from, "model.safetensors"), 100_000); err != nil {
		t.Fatal(err)
	}
	if err := tiny.convert(t.Context(), from, t.TempDir(), func(int64) {}); err == nil {
		t.Error("a cut-off file was converted")
	}
}

func TestTheAccurateModelHearsAndDoubts(t *testing.T) {
	if !modelfiles.Accurate.Present() {
		t.Skip("the accurate recogniser is a download of 2.5 GB, which `max setup` gets")
	}
	sound, err := audio.ReadWAV(testkit.Data(t, "speech", "commands", "rhasspy_turn_on_the_lamp.wav"))
	if err != nil {
		t.Fatal(err)
	}
	a, err := OpenAccurate()
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	heard, err := a.Transcribe(t.Context(), sound.Samples)
	if err != nil || heard.Text != "Turn on the lamp." {
		t.Fatalf("%+v, %v", heard, err)
	}
	same, near, far := heard.Doubt("turn on the lamp"), heard.Doubt("turn on the land"), heard.Doubt("what is the date")
	if same != 0 || near <= same || far < near+3 {
		t.Errorf("doubts %.1f, %.1f, %.1f", same, near, far)
	}
}
