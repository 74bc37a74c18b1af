//go:build unix

package region

import (
	"cmp"
	"os"
	"strings"
)

// Country is a two-letter code, or empty. The time zone comes before the locale, since many
// people leave that at en_US wherever they live.
func Country() string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_ADDRESS"), os.Getenv("LANG"))
	return cmp.Or(ofZone(zone()), ofLocale(locale))
}

func zone() string {
	link, _ := os.Readlink("/etc/localtime") // without it, the zone is unknown
	name := cmp.Or(strings.TrimPrefix(os.Getenv("TZ"), ":"), link)
	if _, within, isPath := strings.Cut(name, "zoneinfo/"); isPath {
		return within
	}
	return name
}

func ofZone(name string) string {
	table, _ := os.ReadFile("/usr/share/zoneinfo/zone.tab") // without it, no zone has a country
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[2] == name && len(fields[0]) == 2 {
			return fields[0]
		}
	}
	return ""
}
