package socket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACommandCrossesWithItsStreamsAndExitCode(t *testing.T) {

	for _, home := range []string{t.TempDir(), filepath.Join(t.TempDir(), strings.Repeat("deep", 40))} {
		if _, err := Call(t.Context(), home, Command{}, Streams{}); !errors.Is(err, ErrNobodyHome) {
			t.Fatal(err)
		}
		stop, err := Serve(t.Context(), home, func(_ context.Context, c Command, s Streams) int {
			_, _ = io.Copy(s.Out, s.In)
			fmt.Fprint(s.Err, c.Args, c.Dir)
			return 2
		})
		if err != nil {
			t.Fatal(err)
		}
		path, _ := address(home)
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the socket: %v %v", info, err)
		}
		var out, errs bytes.Buffer
		input := strings.Repeat("line\n", 50_000)
		command := Command{Args: []string{"ask", "-"}, Dir: "/here"}
		code, err := Call(t.Context(), home, command, Streams{strings.NewReader(input), &out, &errs})
		if code != 2 || err != nil || out.String() != input || errs.String() != "[ask -]/here" {
			t.Errorf("code %d, %v, %d bytes, %q", code, err, out.Len(), &errs)
		}
		stop()
	}
}

func TestACallerThatLeavesCancelsItsCommand(t *testing.T) {
	home := t.TempDir()
	caller, leave := context.WithCancel(t.Context())
	stop, err := Serve(t.Context(), home, func(ctx context.Context, _ Command, _ Streams) int {
		leave()
		<-ctx.Done()
		return 0
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Call(caller, home, Command{}, Streams{}); err == nil {
		t.Error("the call succeeded")
	}
	stop() // returns only once the command has
}
