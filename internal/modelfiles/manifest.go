package modelfiles

// The models that MAX runs in its own process.
var (
	// Recognizer is Moonshine base, int8.
	Recognizer = Set{
		Name: "speech recognition", dir: "moonshine-base",
		repo: "onnx-community/moonshine-base-ONNX", revision: "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
		files: []file{
			{
				remote: "onnx/encoder_model_quantized.onnx",
				size:   20513063,
				sum:    "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
			},
			{
				remote: "onnx/decoder_model_merged_quantized.onnx",
				size:   42498870,
				sum:    "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
			},
			{
				remote: "tokenizer.json",
				size:   3761754,
				sum:    "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
			},
		},
	}
	// Voice is Piper's en_US-ljspeech-medium.
	Voice = Set{
		Name: "voice", dir: "piper-ljspeech",
		repo: "rhasspy/piper-voices", revision: "787e2bde51f316fdd6727dbe37b765f37c766413",
		files: []file{
			{
				remote: "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
				size:   63531379,
				sum:    "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
			},
			{
				remote: "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx.json",
				size:   4972,
				sum:    "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
			},
		},
	}
	// Embedder is all-MiniLM-L6-v2, int8.
	Embedder = Set{
		Name: "sentence embedding", dir: "minilm",
		repo: "Xenova/all-MiniLM-L6-v2", revision: "751bff37182d3f1213fa05d7196b954e230abad9",
		files: []file{
			{
				remote: "onnx/model_quantized.onnx",
				size:   22972370,
				sum:    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
			},
			{
				remote: "vocab.txt",
				size:   231508,
				sum:    "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
			},
		},
	}
	// Reader is tinyroberta-squad2, which MAX converts to 8 bits itself.
	Reader = Set{
		Name: "reading", dir: "tinyroberta-squad2",
		repo: "deepset/tinyroberta-squad2", revision: "12b287c9df677e28b07f0a023850dba68c997dbf",
		files: []file{
			{
				remote: "model.safetensors",
				size:   326133904,
				sum:    "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
			},
			{
				remote: "vocab.json",
				size:   798293,
				sum:    "ed19656ea1707df69134c4af35c8ceda2cc9860bf2c3495026153a133670ab5e",
			},
			{
				remote: "merges.txt",
				size:   456356,
				sum:    "fe36cab26d4f4421ed725e10a2e9ddb7f799449c603a96e7f29b5a3c82a95862",
			},
		},
	}
	// Ranker is the cross-encoder ms-marco-MiniLM-L6-v2, converted likewise. Its words are Embedder's.
	Ranker = Set{
		Name: "passage ranking", dir: "ms-marco-minilm",
		repo: "cross-encoder/ms-marco-MiniLM-L6-v2", revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
		files: []file{
			{
				remote: "model.safetensors",
				size:   90870598,
				sum:    "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
			},
		},
	}
	// Reading is what MAX needs to find an answer's words in a passage. Without it, it quotes a sentence.
	Reading = []Set{Reader, Ranker}
	// Core is what MAX needs to hear, route and speak.
	Core = []Set{Recognizer, Voice, Embedder}
)

// The chat weights that MAX can import into Ollama.
var (
	SmolLM135M = smolLM("135M", "smollm2-135m", "12fd25f77366fa6b3b4b768ec3050bf629380bac",
		file{
			remote: "config.json",
			size:   861,
			sum:    "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
		},
		file{
			remote: "model.safetensors",
			size:   269060552,
			sum:    "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
		})
	SmolLM360M = smolLM("360M", "smollm2-360m", "a10cc1512eabd3dde888204e902eca88bddb4951",
		file{
			remote: "config.json",
			size:   846,
			sum:    "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee",
		},
		file{
			remote: "model.safetensors",
			size:   723674912,
			sum:    "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
		})
	SmolLM1700M = smolLM("1.7B", "smollm2-1.7b", "31b70e2e869a7173562077fd711b654946d38674",
		file{
			remote: "config.json",
			size:   908,
			sum:    "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
		},
		file{
			remote: "model.safetensors",
			size:   3422777952,
			sum:    "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
		})
)

// smolLM adds the files that all sizes share.
func smolLM(size, dir, revision string, own ...file) Set {
	return Set{
		Name: "chat (SmolLM2 " + size + ")", dir: dir,
		repo: "HuggingFaceTB/SmolLM2-" + size + "-Instruct", revision: revision,
		files: append(own,
			file{
				remote: "generation_config.json",
				size:   132,
				sum:    "87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013",
			},
			file{
				remote: "special_tokens_map.json",
				size:   655,
				sum:    "2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52",
			},
			file{
				remote: "tokenizer.json",
				size:   2104556,
				sum:    "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
			},
			file{
				remote: "tokenizer_config.json",
				size:   3764,
				sum:    "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
			}),
	}
}
