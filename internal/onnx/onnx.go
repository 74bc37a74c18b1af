// Package onnx loads the bundled ONNX Runtime once, with telemetry off, and runs models on it.
package onnx

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"max/internal/modelfiles"
	"max/internal/paths"
	"max/internal/problem"
)

// The library reads this as it loads, and otherwise writes a device id to the user's cache. A variable
// that is added later can crash any C code that is reading the environment.
func init() { _ = os.Setenv("ORT_DISABLE_TELEMETRY", "1") }

// Start loads the runtime. Open calls it; later calls return the first result.
var Start = sync.OnceValue(func() error {
	library := paths.Bundled(map[string]string{
		"linux": "libonnxruntime.so", "darwin": "libonnxruntime.dylib", "windows": "onnxruntime.dll",
	}[runtime.GOOS])
	ort.SetSharedLibraryPath(library)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("cannot load ONNX Runtime: %w; install MAX again, or run `make build`", err)
	}
	return errors.Join(ort.DisableTelemetry(), shareWorkingMemory())
})

// shareWorkingMemory gives all models one arena, as they mostly take turns.
func shareWorkingMemory() error {
	cpu, err := ort.GetMemoryInfo()
	if err != nil {
		return err
	}
	return ort.CreateAndRegisterAllocator(cpu, nil)
}

// Model is a loaded network. Run may be called from several goroutines.
type Model struct {
	session *ort.DynamicAdvancedSession
	outputs int
}

// Open loads a model. Its threads spin within a run, and sleep between runs.
func Open(path string, threads int, inputs, outputs []string) (*Model, error) {
	return Spec{Path: path, Threads: threads, Inputs: inputs, Outputs: outputs}.load(nil, nil)
}

// OpenBytes is Open for a model that is already in memory. Errors call it by name.
func OpenBytes(name string, model []byte, threads int, inputs, outputs []string) (*Model, error) {
	return Spec{Path: name, Threads: threads, Inputs: inputs, Outputs: outputs}.load(model, nil)
}

// Spec describes a model for OpenPrepared.
type Spec struct {
	Path            string
	Threads         int
	Inputs, Outputs []string
	// Edit, if set, changes the graph before it is loaded. Its new nodes may use Constants.
	Edit      func(Node) []Node
	Constants map[string]Tensor
	// Branch, if set, is the one to load of a graph that is a single If: Then or Else.
	Branch string
	// Part, if set, names the part of the graph between Inputs and Outputs, which alone is loaded.
	Part string
}

// OpenPrepared is Open for a large model, which takes a second or more to optimise. It keeps
// the optimised graph beside the file, where it can, and loads that the next time.
func OpenPrepared(spec Spec) (*Model, error) {
	info, err := os.Stat(spec.Path)
	if err = errors.Join(err, Start()); err != nil {
		return nil, err
	}
	prefix := strings.TrimSuffix(spec.Path+"."+spec.Branch+spec.Part, ".") + ".prepared-"
	kept := fmt.Sprintf("%s%d-%s-%s-%x", prefix, preparation, ort.GetVersion(), runtime.GOARCH, info.ModTime().Unix())
	prepared := spec
	prepared.Path = kept
	if sum, err := os.ReadFile(kept + ".crc"); err == nil && bytes.Equal(sum, checksum(kept)) {
		if model, err := prepared.load(nil, func(o *ort.SessionOptions) error {
			return o.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll)
		}); err == nil {
			return model, nil
		}
	}

	data, err := spec.edited()
	if err != nil {
		return nil, err
	}
	stale, _ := filepath.Glob(prefix + "*")
	whole, _ := filepath.Glob(spec.Path + ".prepared-*") // from before it was loaded in pieces
	for _, path := range append(stale, whole...) {
		_ = os.Remove(path)
	}
	draft := fmt.Sprintf("%s.%d", kept, os.Getpid())
	model, err := spec.load(data, func(o *ort.SessionOptions) error {
		// Higher levels tie the graph to one processor.
		return errors.Join(
			o.SetGraphOptimizationLevel(ort.GraphOptimizationLevelEnableExtended),
			o.SetOptimizedModelFilePath(draft),
		)
	})
	if err != nil { // perhaps only because the folder is read-only or full
		_ = os.Remove(draft)
		return spec.load(data, nil)
	}
	keep(draft, kept)
	return model, nil
}

// edited is nil if the file needs no change.
func (s Spec) edited() ([]byte, error) {
	if s.Edit == nil && s.Branch == "" && s.Part == "" {
		return nil, nil
	}
	data, err := os.ReadFile(s.Path)
	if s.Edit != nil {
		data = Edited(data, s.Edit, s.Constants)
	}
	if s.Branch != "" {
		data = onlyBranch(data, s.Branch, s.Outputs)
	}
	if s.Part != "" {
		data = onlyPart(data, s.Inputs, s.Outputs)
	}
	return data, err
}

// keep puts an optimised graph in its place. If that fails, the next load optimises again.
func keep(draft, kept string) {
	defer os.Remove(draft)
	if data, err := os.ReadFile(draft); err == nil && os.WriteFile(draft, withoutShapes(data), 0o644) == nil {
		_ = os.WriteFile(kept+".crc", checksum(draft), 0o644)
		_ = os.Rename(draft, kept)
	}
}

// checksum guards a kept graph, whose weights would load even when damaged.
func checksum(path string) []byte {
	hash := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(hash, file)
		_ = file.Close()
	}
	return hash.Sum(nil)
}

// preparation is raised whenever an Edit or an option changes, so that kept graphs are made again.
const preparation = 2

// load reads data, or without it the file.
func (s Spec) load(data []byte, configure func(*ort.SessionOptions) error) (*Model, error) {
	if err := Start(); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	defer TrimHeap()
	err = errors.Join(
		options.SetIntraOpNumThreads(s.Threads),
		options.SetInterOpNumThreads(1),
		options.SetMemPattern(false), // every input has another length
		options.AddSessionConfigEntry("session.force_spinning_stop", "1"),
		options.AddSessionConfigEntry("session.use_env_allocators", "1"),
		// keeps weights out of the arena
		options.AddSessionConfigEntry("session.use_device_allocator_for_initializers", "1"),
	)
	if err == nil && configure != nil {
		err = configure(options)
	}
	model := &Model{outputs: len(s.Outputs)}
	if err == nil && data == nil {
		model.session, err = ort.NewDynamicAdvancedSession(s.Path, s.Inputs, s.Outputs, options)
	} else if err == nil {
		model.session, err = ort.NewDynamicAdvancedSessionWithONNXData(data, s.Inputs, s.Outputs, options)
	}
	if err != nil {
		return nil, problem.New(modelfiles.CodeMissing, "cannot load the model %s: %w", s.Path, err).
			With("path", s.Path).
			Advise("run `max setup` to get it again")
	}
	return model, nil
}

// Close frees the model, which may be nil. No Run may be in progress.
func (m *Model) Close() {
	if m != nil {
		_ = m.session.Destroy()
	}
}
