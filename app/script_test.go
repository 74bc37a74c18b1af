package app_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"max/internal/paths"
	"max/internal/testkit"
)

// TestScripts runs the real command through the scripts in testdata/script.
func TestScripts(t *testing.T) {
	testkit.Models(t)
	program := binary(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "MAX_HOME="+filepath.Join(env.WorkDir, "home"), "MAX_MODELS="+paths.Models(),
				"HOME="+env.WorkDir)
			env.Vars = append(env.Vars, withoutOllama(t)...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"max": func(ts *testscript.TestScript, negated bool, args []string) {
				if err := ts.Exec(program, args...); (err != nil) != negated {
					ts.Fatalf("max %s: %v", strings.Join(args, " "), err)
				}
			},
			// speak FILE TEXT records the same samples on every run, which `max say` does not.
			"speak": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Rename(spoken(t, args[1]), ts.MkAbs(args[0])))
			},
			// exits CODE ARG... runs max and checks its exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				var exit *exec.ExitError
				err := ts.Exec(program, args[1:]...)
				if !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("want exit code %s, got %v", args[0], err)
				}
			},
		},
	})
}
