package core

import (
	"testing"

	"max/audit"
	"max/audit/audittest"
)

func TestARefusedHostIsAuditedOnce(t *testing.T) {
	log := audittest.Open(t)
	life := newLifetime(func() error { return nil })
	network := openNetwork(life, log)
	for range 3 {
		if network.Check("https://unknown.invalid") == nil { // Check only decides: it has no dialer
			t.Error("an unknown host is allowed")
		}
	}
	if err := life.Close(); err != nil {
		t.Fatal(err)
	}
	if rows, err := log.Rows(t.Context(), audit.Filter{Action: "network.refuse"}); len(rows) != 1 {
		t.Errorf("%+v, %v", rows, err)
	}
}
