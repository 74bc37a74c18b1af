package heartbeat

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheBeatsStopOnlyWhileACallIsOverdue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		release := make(chan struct{})
		go Watch(ctx, "test", 3*time.Second, func() { <-release })
		synctest.Wait()
		for beat, want := range []bool{false, false, false, true, true} {
			if stuck() != want {
				t.Errorf("beat %d: stuck is not %v", beat, want)
			}
		}
		close(release)
		synctest.Wait()
		if stuck() {
			t.Error("still stuck after the call returned")
		}
	})
}
