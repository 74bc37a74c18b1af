//go:build unix

package child

import (
	"os"
	"syscall"
)

// family is the child's process group, which needs no handle.
type family struct{}

func newFamily() family          { return family{} }
func (family) adopt(*os.Process) {}
func (family) release()          {}

func (family) kill(p *os.Process) error {
	if syscall.Kill(-p.Pid, syscall.SIGKILL) != nil {
		return p.Kill()
	}
	return nil
}
