package modelfiles

import (
	"errors"
	"fmt"
	"os"
	"sync"
)

// damaged remembers the verdict on each state of a set's files, as callers try again often.
var damaged sync.Map

// Check is Verify for every load: it reads the files only if they changed since they last passed.
// A damaged model often loads without complaint, and then gives nonsense.
func (s Set) Check() error {
	var state string
	for _, f := range s.files {
		info, err := os.Stat(s.Path(f.name()))
		if err != nil {
			return s.Verify()
		}
		state += fmt.Sprintln(f.sum, info.Size(), info.ModTime().UnixNano())
	}
	stamp := s.Path(".verified")
	if passed, _ := os.ReadFile(stamp); string(passed) == state {
		return nil
	}
	known, _ := damaged.Load(stamp + state)
	if err, ok := known.(error); ok {
		return err
	}
	err := s.Verify()
	if err == nil {
		_ = os.WriteFile(stamp, []byte(state), 0o644) // in a read-only folder, every load reads the files
	} else if errors.Is(err, ErrDamaged) {
		damaged.Store(stamp+state, err)
	}
	return err
}
