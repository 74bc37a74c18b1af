package qdrant

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"max/internal/child"
	"max/internal/netguard"
)

const startLimit, stopLimit = time.Minute, 2 * time.Second

// server is the qdrant process that MAX started, if there is one.
type server struct {
	folder  string
	process *child.Child
	failed  time.Time // a program that will not start is not tried at every retry
	fault   error
}

// ensure starts a server if target allows it and none answers, and returns the key to use.
func (s *server) ensure(ctx context.Context, target Target, key string) (string, error) {
	u, err := url.Parse(target.URL)
	if err != nil || u.Scheme != "http" || !netguard.Loopback(u.Host) {
		return key, err
	}
	// The key is kept in a file, for a server that outlives a crash of MAX.
	keyFile := filepath.Join(s.folder, "key")
	if kept, err := os.ReadFile(keyFile); err == nil && key == "" {
		key = string(kept)
	}
	program, missing := exec.LookPath("qdrant")
	if !target.Start || missing != nil || answers(ctx, u.Host) {
		return key, nil
	}
	if time.Since(s.failed) < startLimit {
		return "", s.fault
	}
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return "", err
	}
	if key == "" {
		key = rand.Text()
		if err := os.WriteFile(keyFile, []byte(key), 0o600); err != nil {
			return "", err
		}
	}
	if s.fault = s.start(ctx, program, u, key); s.fault != nil && ctx.Err() == nil {
		s.failed = time.Now()
	}
	return key, s.fault
}

func (s *server) start(ctx context.Context, program string, address *url.URL, key string) error {
	s.stop()
	logPath := filepath.Join(s.folder, "qdrant.log")
	log, err := os.OpenFile(logPath, os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	cmd := exec.Command(program, "--disable-telemetry")
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.folder, log, log
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), // and none of the person's keys
		"QDRANT__SERVICE__HOST=" + strings.Replace(strings.ToLower(address.Hostname()), "localhost", "127.0.0.1", 1),
		"QDRANT__SERVICE__GRPC_PORT=" + address.Port(),
		"QDRANT__SERVICE__HTTP_PORT=0", // it cannot be turned off, so any free one
		"QDRANT__SERVICE__API_KEY=" + key,
		"QDRANT__SERVICE__ENABLE_CORS=false",
		"QDRANT__SERVICE__ENABLE_STATIC_CONTENT=false",
		"QDRANT__TELEMETRY_DISABLED=true",
	}
	if s.process, err = child.Start(cmd); err != nil {
		return fmt.Errorf("cannot start %s: %w", program, err)
	}
	for deadline := time.After(startLimit); !answers(ctx, address.Host); {
		select {
		case <-s.process.Done():
			return fmt.Errorf("%s stopped as it started; see %s", program, logPath)
		case <-deadline:
			return fmt.Errorf("%s was still starting after %v; see %s", program, startLimit, logPath)
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil
}

func (s *server) stop() {
	if s.process != nil {
		s.process.Stop(stopLimit)
	}
	s.process, s.failed = nil, time.Time{}
}

// answers is asked only of loopback addresses.
func answers(ctx context.Context, address string) bool {
	conn, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", address)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}
