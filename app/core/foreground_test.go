package core

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestATurnCancelsBackgroundWorkWhichThenStartsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var f Foreground
		go func() {
			time.Sleep(time.Second)
			leave := f.Enter()
			time.Sleep(5 * time.Second)
			leave()
			leave()
		}()
		start, runs := time.Now(), 0
		err := f.Behind(t.Context(), func(ctx context.Context) error {
			runs++
			sleep(ctx, 2*time.Second)
			return ctx.Err()
		})
		if took := time.Since(start); err != nil || runs != 2 || took != 8*time.Second {
			t.Errorf("%v after %d runs and %v", err, runs, took)
		}
	})
}
