package problem_test

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"testing"

	"max/internal/problem"
)

func TestAWrappedErrorKeepsItsCodeAndLosesOnlyItsAdvice(t *testing.T) {
	missing := problem.New("model_missing", "no voice: %w", fs.ErrNotExist).Advise("run `max setup`")
	err := fmt.Errorf("cannot speak: %w", missing.With("model", "voice"))

	if got := err.Error(); got != "cannot speak: no voice: file does not exist; run `max setup`" {
		t.Errorf("a terminal reads %q", got)
	}
	want := problem.Report{
		Code:    "model_missing",
		Message: "cannot speak: no voice: file does not exist",
		Data:    map[string]string{"model": "voice"},
	}
	if got := problem.Of(err); !reflect.DeepEqual(got, want) || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the window gets %+v", got)
	}
	if got := problem.Of(errors.New("odd")); got.Code != problem.Failed || got.Message != "odd" {
		t.Errorf("a plain error is %+v", got)
	}
}
