// Package testkit gives tests the real parts: public data, bundled files, models and devices.
package testkit

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Test binaries run from a temporary folder, so they are pointed at the checkout's bundled files.
func init() {
	if os.Getenv("MAX_LIB") == "" {
		_ = os.Setenv("MAX_LIB", filepath.Join(Root(), "build", "bin", "lib"))
	}
}

// Root is the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Data is a path inside the public test data. The test is skipped when it is absent.
func Data(t testing.TB, parts ...string) string {
	t.Helper()
	dir := cmp.Or(os.Getenv("MAX_TESTDATA"), filepath.Join(Root(), "..", "shared", "data"))
	path := filepath.Join(append([]string{dir}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the public test data %s (set MAX_TESTDATA)", filepath.Join(parts...))
	}
	return path
}
