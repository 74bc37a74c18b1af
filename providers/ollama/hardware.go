package ollama

import (
	"context"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"
	"github.com/pbnjay/memory"
)

// Sizes are in billions of parameters.
const (
	// perCore extends what two cores were measured to do: 0.36 answers within two seconds, 1.7 does not.
	perCore = 0.25
	// largestOnCPU is where memory bandwidth, not cores, sets the pace.
	largestOnCPU = 4
	// largestUseful is the most that starts a spoken answer in time on a desktop's graphics card.
	largestUseful = 15
	// smallestUseful is the least that talks sense.
	smallestUseful = 0.3
)

type machine struct {
	cores                int
	memoryGB, graphicsGB float64
}

// budget is the largest model that fits in memory and starts to answer within two seconds. A
// billion parameters take about a gigabyte, with their context.
func (m machine) budget() float64 {
	onCPU := min(perCore*float64(m.cores), m.memoryGB/3, largestOnCPU)
	return min(max(onCPU, m.graphicsGB-1, 2*perCore), largestUseful)
}

func thisMachine() machine {
	m := machine{cores: runtime.NumCPU(), memoryGB: float64(memory.TotalMemory()) / (1 << 30)}
	if physical := cpuid.CPU.PhysicalCores; physical > 0 {
		m.cores = min(m.cores, physical)
	}
	if runtime.GOOS == "darwin" && runtime.GOARCH == "arm64" {
		m.graphicsGB = m.memoryGB / 3 // shared with everything else
	} else if _, err := exec.LookPath("ollama"); err == nil { // the bundled build uses no graphics card
		m.graphicsGB = nvidiaGB()
	}
	return m
}

func nvidiaGB() (largest float64) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	query := exec.CommandContext(ctx, "nvidia-smi", "--query-gpu=memory.total", "--format=csv,noheader,nounits")
	out, err := query.Output()
	if err != nil {
		return 0
	}
	for field := range strings.FieldsSeq(string(out)) {
		if mib, err := strconv.ParseFloat(field, 64); err == nil {
			largest = max(largest, mib/1024)
		}
	}
	return largest
}
