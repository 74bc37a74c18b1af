// Package audittest opens real audit logs for tests.
package audittest

import (
	"context"
	"testing"

	"max/audit"
)

// Open returns a log in a new folder. When the test ends, its chain must verify.
func Open(t testing.TB) *audit.Log {
	t.Helper()
	log, err := audit.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if report, err := log.Verify(context.Background()); err != nil || report.Break != nil {
			t.Errorf("the chain does not verify: %v %v", err, report.Break)
		}
		if err := log.Close(); err != nil {
			t.Error(err)
		}
	})
	return log
}
