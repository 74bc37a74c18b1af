package onnx

import ort "github.com/yalue/onnxruntime_go"

// OpenMapped is Open for a model whose weights are in a file of their own. They are mapped and used
// where they lie, so it loads at once and the system can take the memory back, but each run is slower.
func OpenMapped(path string, threads int, inputs, outputs []string) (*Model, error) {
	spec := Spec{Path: path, Threads: threads, Inputs: inputs, Outputs: outputs}
	return spec.load(nil, func(o *ort.SessionOptions) error {
		return o.AddSessionConfigEntry("session.disable_prepacking", "1")
	})
}
