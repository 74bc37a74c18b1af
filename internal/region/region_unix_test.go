//go:build unix

package region

import "testing"

func TestTheZoneComesBeforeTheLocale(t *testing.T) {
	for _, c := range []struct{ zone, locale, want string }{
		{"Europe/Dublin", "en_US.UTF-8", "IE"},
		{"Etc/GMT+3", "en_GB.UTF-8", "GB"},
		{"UTC", "de_AT@euro", "AT"},
		{"UTC", "C.UTF-8", ""},
		{"UTC", "en", ""},
	} {
		t.Setenv("TZ", c.zone)
		t.Setenv("LC_ALL", c.locale)
		if got := Country(); got != c.want {
			t.Errorf("%s and %s give %q, want %q", c.zone, c.locale, got, c.want)
		}
	}
}
