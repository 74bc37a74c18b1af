package main

import (
	"context"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"max/app/core"
	"max/audit"
	"max/audit/settings"
	"max/providers/cloud/standin"
)

// fixtures are what a test needs and a page cannot do. They are called like bindings.
type fixtures struct {
	core  *core.Core
	shell *shell
	cloud *standin.Server
}

// Choose sets the path that the next dialogs return.
func (f fixtures) Choose(path string) { f.shell.chosen.Store(path) }

// Publish sends an event that only a microphone would cause.
func (f fixtures) Publish(event core.Event) { f.core.Events.Publish(event) }

// Cloud makes the stand-in the cloud model, with this reply.
func (f fixtures) Cloud(text string, status int) error {
	f.cloud.Answer(standin.Reply{Text: text, Status: status, Input: 100, Output: 20})
	err := os.Setenv(standin.KeyEnv, "stand-in")
	for key, value := range f.cloud.Settings("anthropic") {
		_, failed := settings.Set(f.core.Log, audit.CommandLine, key, value)
		err = errors.Join(err, failed)
	}
	return err
}

// CloudCall makes the stand-in call a tool, or with no name end the loop.
func (f fixtures) CloudCall(tool, arguments string) {
	f.cloud.Answer(standin.Reply{Text: "Very well.", Tool: tool, Arguments: arguments, Input: 100, Output: 20})
}

// CloudStall makes the stand-in begin its answer and never end it.
func (f fixtures) CloudStall() {
	f.cloud.Answer(standin.Reply{Text: "Well", Stall: make(chan struct{})})
}

// Sent lists the bodies of the requests that reached the stand-in.
func (f fixtures) Sent() []string {
	bodies := []string{}
	for _, request := range f.cloud.Received() {
		bodies = append(bodies, request.Body)
	}
	return bodies
}

// Fill lengthens the log by so many turns. Committing each would take minutes, so the rows are
// chained here, by the written format, and the log is then made to check and sign them.
func (f fixtures) Fill(count int64) error {
	filled := errors.New("filled")
	_, err := f.core.Log.Commit(audit.Entry{}, func(tx *audit.Tx) error {
		var head []byte
		if err := tx.QueryRow(`SELECT hash FROM audit_rows WHERE seq = ?`, tx.Seq-1).Scan(&head); err != nil {
			return err
		}
		var rows, texts [][]driver.Value
		salt, at := make([]byte, 16), tx.Now.UnixNano()
		for seq := tx.Seq; seq < tx.Seq+count; seq++ {
			heard, reply := fmt.Sprintf("question %d?", seq), fmt.Sprintf("Answer %d.", seq)
			turn := map[string]any{"heard": heard, "reply": reply, "tier": 1, "status": "answered", "certainty": "sure"}
			body, _ := json.Marshal(struct {
				What string `json:"what"`
				Why  string `json:"why"`
				Data any    `json:"data"`
			}{reply, heard, map[string]any{"turn": turn}})
			text := digest("max audit text", string(salt), string(body), "")
			head = digest("max audit row", int64(1), string(head), seq, at,
				audit.Voice, "answer", int64(0), "", string(text))
			rows = append(rows, []driver.Value{seq, int64(1), at, audit.Voice, "answer", int64(0), "", text, head})
			texts = append(texts, []driver.Value{seq, salt, string(body), ""})
		}
		err := errors.Join(tx.Append("audit_rows", rows), tx.Append("audit_text", texts), tx.Exec(`COMMIT`))
		if err != nil {
			return err
		}
		return filled
	})
	if errors.Is(err, filled) {
		_, err = f.core.Log.Verify(context.Background())
	}
	return err
}

func digest(fields ...any) []byte {
	var encoded []byte
	for _, field := range fields {
		switch field := field.(type) {
		case int64:
			encoded = binary.BigEndian.AppendUint64(encoded, uint64(field))
		case string:
			encoded = append(binary.BigEndian.AppendUint64(encoded, uint64(len(field))), field...)
		}
	}
	sum := sha256.Sum256(encoded)
	return sum[:]
}
