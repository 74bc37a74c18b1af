// Package keystore keeps API keys in the system's key store: Keychain, Credential Manager or the
// Secret Service. There is no fallback to a file.
package keystore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/zalando/go-keyring"
)

const (
	service = "MAX"
	// LongestKey is under the smallest limit of the three stores.
	LongestKey = 2048
	// patience leaves time to answer the store's own prompt to unlock.
	patience = 2 * time.Minute
)

// Why there is no key.
var (
	ErrNoKey   = errors.New("no key is stored")
	ErrNoStore = errors.New("this system has no key store that MAX can open")
	ErrLocked  = errors.New("the key store is locked; unlock it and try again")
)

// Get returns the key stored under name.
func Get(ctx context.Context, name string) (string, error) {
	return use(ctx, func() (string, error) { return keyring.Get(service, name) })
}

// Set stores a key, without the white space around it.
func Set(ctx context.Context, name, key string) error {
	key = strings.TrimSpace(key)
	unfit := func(r rune) bool { return r <= ' ' || r > '~' }
	if key == "" || len(key) > LongestKey || strings.ContainsFunc(key, unfit) {
		return fmt.Errorf("a key is one word of plain ASCII, %d characters at most; "+
			"give the key and nothing else", LongestKey)
	}
	return SetExactly(ctx, name, key)
}

// SetExactly stores a secret that may hold spaces and any letters, as a password may.
func SetExactly(ctx context.Context, name, secret string) error {
	if secret == "" || len(secret) > LongestKey || !utf8.ValidString(secret) || strings.ContainsRune(secret, 0) {
		return fmt.Errorf("the key store takes text of 1 to %d bytes", LongestKey)
	}
	_, err := use(ctx, func() (string, error) { return "", keyring.Set(service, name, secret) })
	return err
}

// Remove deletes the key stored under name.
func Remove(ctx context.Context, name string) error {
	_, err := use(ctx, func() (string, error) { return "", keyring.Delete(service, name) })
	return err
}

// use leaves a call behind when ctx ends, because the stores cannot be interrupted.
func use(ctx context.Context, call func() (string, error)) (string, error) {
	noAnswer := errors.New("the key store did not answer; unlock it and try again")
	ctx, cancel := context.WithTimeoutCause(ctx, patience, noAnswer)
	defer cancel()
	var key string
	done := make(chan error, 1)
	go func() {
		err := reachable()
		if err == nil {
			key, err = call()
		}
		if err != nil && locked() {
			err = ErrLocked
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case err := <-done:
		switch {
		case errors.Is(err, keyring.ErrNotFound):
			return "", ErrNoKey
		case err != nil && !errors.Is(err, ErrLocked):
			return "", fmt.Errorf("%w (%w)", ErrNoStore, err)
		}
		return key, err
	}
}
