// Package child runs another program so that neither it nor what it starts outlives MAX.
package child

import (
	"os"
	"os/exec"
	"runtime"
	"time"
)

// Child is a started program, with all that it starts in turn.
type Child struct {
	Process *os.Process
	family  family
	done    chan struct{}
	err     error // set before done is closed
}

// Start starts cmd with no console window and out of reach of the terminal's signals. The
// caller must not call cmd.Wait. If cmd has a context, its end kills the whole family.
func Start(cmd *exec.Cmd) (*Child, error) {
	c := &Child{family: newFamily(), done: make(chan struct{})}
	cmd.SysProcAttr = attributes()
	if cmd.Cancel != nil {
		cmd.Cancel = func() error { return c.family.kill(cmd.Process) }
	}
	started := make(chan error)
	go func() {
		// Linux signals the child when the thread that started it ends, so that thread is kept.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(c.done)
		defer c.family.release()
		if err := cmd.Start(); err != nil {
			started <- err
			return
		}
		c.Process = cmd.Process
		c.family.adopt(c.Process)
		started <- nil
		c.err = cmd.Wait()
		_ = c.family.kill(c.Process) // usually none is left
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return c, nil
}

// Done is closed once the program has ended.
func (c *Child) Done() <-chan struct{} { return c.done }

// Alive reports whether the program is still running.
func (c *Child) Alive() bool {
	select {
	case <-c.done:
		return false
	default:
		return true
	}
}

// Wait returns the result of cmd.Wait.
func (c *Child) Wait() error {
	<-c.done
	return c.err
}

// Stop interrupts the program, kills it after grace, and returns once it has ended.
func (c *Child) Stop(grace time.Duration) {
	if c.Process.Signal(os.Interrupt) == nil { // Windows has no such signal
		select {
		case <-c.done:
		case <-time.After(grace):
		}
	}
	_ = c.Process.Kill() // fails only when it has already ended
	<-c.done
}
