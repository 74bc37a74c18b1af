package keystore

import (
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestWithoutAStore(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can lack a key store")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if err := Set(t.Context(), "openai", "key"); !errors.Is(err, ErrNoStore) {
		t.Errorf("got %v", err)
	}
	for _, key := range []string{"", " \n", "two words", "ключ", strings.Repeat("k", LongestKey+1)} {
		if err := Set(t.Context(), "openai", key); err == nil || errors.Is(err, ErrNoStore) {
			t.Errorf("%.20q gave %v", key, err)
		}
	}
}
