// Package socket carries a command line to the MAX process that has the data folder open, and
// its streams and exit code back, over a socket that only the owner can reach.
package socket

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
)

// ErrNobodyHome means that no process took the command, so it has not run.
var ErrNobodyHome = errors.New("no running MAX answers")

// Command is one invocation.
type Command struct {
	Args     []string
	Dir      string // the caller's working folder
	Terminal bool   // standard error is a terminal
	Restart  string // why the supervisor ran the command again, if it did
}

// Streams are a command's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Handler runs a command and returns its exit code. ctx ends if the caller goes away.
type Handler func(ctx context.Context, command Command, streams Streams) int

// frame is a message in either direction. Input is sent only on request, so that a command
// which reads none leaves the caller's standard input alone.
type frame struct {
	Kind kind
	Data []byte
	Code int
}

type kind byte

const (
	accepted kind = iota + 1
	stdout
	stderr
	wantInput
	input // empty at the end of input
	exit
)

// address is in the data folder, unless that path is too long for a socket.
func address(home string) (string, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return "", err
	}
	if path := filepath.Join(home, "max.sock"); len(path) < 100 {
		return path, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir, sum := filepath.Join(cache, "max", "sockets"), sha256.Sum256([]byte(home))
	return filepath.Join(dir, fmt.Sprintf("%x", sum[:8])), os.MkdirAll(dir, 0o700)
}

// Serve takes commands until stop is called, which waits for those in progress. Ending ctx
// cancels them. The caller must hold the data folder's lock.
func Serve(ctx context.Context, home string, handle Handler) (stop func(), err error) {
	path, err := address(home)
	if err != nil {
		return nil, err
	}
	_ = os.Remove(path) // left by a crash
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the local socket: %w", err)
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	var running sync.WaitGroup
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { serve(ctx, conn, handle) })
		}
	})
	return func() {
		_ = listener.Close()
		running.Wait()
	}, nil
}

// Call runs a command in the serving process and returns its exit code.
func Call(ctx context.Context, home string, command Command, streams Streams) (int, error) {
	path, err := address(home)
	if err != nil {
		return 0, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return 0, ErrNobodyHome
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	send, receive := gob.NewEncoder(conn), gob.NewDecoder(conn)
	if send.Encode(command) != nil || receive.Decode(new(frame)) != nil {
		return 0, ErrNobodyHome
	}
	for {
		var f frame
		if err := receive.Decode(&f); err != nil {
			return 0, errors.New("MAX stopped before the command ended; `max audit log` shows what was done")
		}
		switch f.Kind {
		case stdout:
			_, err = streams.Out.Write(f.Data)
		case stderr:
			_, err = streams.Err.Write(f.Data)
		case wantInput:
			go func() {
				data := make([]byte, 32<<10)
				n, _ := io.ReadAtLeast(streams.In, data, 1)
				_ = send.Encode(frame{Kind: input, Data: data[:n]})
			}()
		case exit:
			return f.Code, nil
		}
		if err != nil {
			return 0, err
		}
	}
}
