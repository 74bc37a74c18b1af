package audit

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/mod/sumdb/note"
)

const (
	noteFile   = "audit.note"
	keyFile    = "audit.key"
	noteFormat = "max audit head v1\n%s\n%d\n%x\n"
	// A note costs a third as much as its commit, so interim rows share one.
	longestUnsigned = 100 * time.Millisecond
)

// seal is what vouches for a chain from outside the database.
type seal struct {
	LogID string `json:"log_id"`
	Key   string `json:"public_key"`
	Note  string `json:"note"`
}

// readSeal leaves empty what it cannot read, which then fails to open.
func (l *Log) readSeal() seal {
	_, public := l.readKeys()
	signed, _ := os.ReadFile(l.path(noteFile))
	return seal{l.id, public, string(signed)}
}

func (l *Log) readKeys() (private, public string) {
	keys, _ := os.ReadFile(l.path(keyFile))
	private, public, _ = strings.Cut(strings.TrimSpace(string(keys)), "\n")
	return private, public
}

// open checks the signature and returns the signed count and head.
func (s seal) open() (count int64, head []byte, err error) {
	verifier, err := note.NewVerifier(s.Key)
	if err != nil {
		return 0, nil, errors.New("the signing key is missing or damaged")
	}
	opened, err := note.Open([]byte(s.Note), note.VerifierList(verifier))
	if err != nil {
		return 0, nil, errors.New("the signed note is missing or damaged")
	}
	var id string
	if _, err := fmt.Sscanf(opened.Text, noteFormat, &id, &count, &head); err != nil || id != s.LogID {
		return 0, nil, errors.New("the signed note belongs to another log")
	}
	return count, head, nil
}

// catchUp signs the newest row. The caller holds l.writing.
func (l *Log) catchUp() {
	if l.unsigned != nil {
		l.unsigned.Stop()
		l.unsigned = nil
	}
	if l.Broken() != nil { // its head is not to be vouched for
		return
	}
	if err := l.sign(l.Seq(), l.head); err != nil {
		slog.Warn("cannot sign the audit log", "error", err)
	}
}

func (l *Log) catchUpIfDue() {
	l.writing.Lock()
	defer l.writing.Unlock()
	if l.unsigned != nil {
		l.catchUp()
	}
}

// sign replaces the note in one step. It makes a key when there is no usable one, which
// happens only for a new log or an accepted break: otherwise the log is read-only.
func (l *Log) sign(count int64, head []byte) error {
	private, public := l.readKeys()
	signer, err := note.NewSigner(private)
	verifier, damaged := note.NewVerifier(public)
	if err != nil || damaged != nil || verifier.KeyHash() != signer.KeyHash() {
		if signer, err = l.newKey(); err != nil {
			return err
		}
	}
	signed, err := note.Sign(&note.Note{Text: fmt.Sprintf(noteFormat, l.id, count, head)}, signer)
	if err != nil {
		return err
	}
	return atomic.WriteFile(l.path(noteFile), bytes.NewReader(signed))
}

func (l *Log) newKey() (note.Signer, error) {
	private, public, err := note.GenerateKey(rand.Reader, "max-audit")
	if err != nil {
		return nil, err
	}
	if err := atomic.WriteFile(l.path(keyFile), strings.NewReader(private+"\n"+public+"\n")); err != nil {
		return nil, err
	}
	return note.NewSigner(private)
}
