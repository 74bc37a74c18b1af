package modelfiles

import (
	"context"
	"errors"
	"os"
)

// The accurate recogniser is Parakeet TDT 0.6B v3. MAX converts AccurateOriginal to Accurate, a
// quarter of its size, and keeps only that. The conversion gives the same bytes on every PC.
var (
	AccurateOriginal = Set{
		Name: "accurate recognition", dir: "parakeet-tdt-original",
		repo: "nvidia/parakeet-tdt-0.6b-v3", revision: "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
		files: []file{
			{
				remote: "model.safetensors",
				size:   2508311120,
				sum:    "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11",
			},
			parakeetWords,
		},
	}
	Accurate = Set{
		Name: "accurate recognition", dir: "parakeet-tdt",
		files: []file{
			{
				remote: "weights.bin",
				size:   646983680,
				sum:    "d3371586b413faa9221d750d8faedcf4dbc723f249ca288aa078b1eacd6536ac",
			},
			{
				remote: "encoder.onnx",
				size:   149219,
				sum:    "0f8e04ce7434e157be69d3a78ededd5ac83bd0812cf30f8196e171c0a69308cf",
			},
			{
				remote: "predictor.onnx",
				size:   8249,
				sum:    "9da83c3ed2467f44ec35bc12f07ad7dbb28bd24580de4301d607c348584360ab",
			},
			{
				remote: "joint.onnx",
				size:   463,
				sum:    "55c581aaf673fc205926ee244baf7bf6fd7939f504f0a6eba3584a2c57627945",
			},
			parakeetWords,
		},
	}
	parakeetWords = file{
		remote: "tokenizer.json",
		size:   1159960,
		sum:    "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
	}
)

// Make is Fetch for a set that is made on this PC. If a file is missing or damaged, write must put
// all of them in the folder that it is given.
func Make(ctx context.Context, set Set, report func(Progress), write func(dir string) error) error {
	return set.mend(ctx, report, func(bad []file) error {
		draft := set
		draft.dir += "/draft"
		if err := os.MkdirAll(draft.Path(""), 0o755); err != nil {
			return err
		}
		defer os.RemoveAll(draft.Path(""))
		err := write(draft.Path(""))
		if err == nil {
			err = draft.Verify()
		}
		if err != nil {
			return err
		}
		for _, f := range bad {
			err = errors.Join(err, os.Rename(draft.Path(f.name()), set.Path(f.name())))
		}
		return err
	})
}
