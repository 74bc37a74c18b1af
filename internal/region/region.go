// Package region tells which country the PC is in, by its own settings.
package region

import (
	"strings"

	"golang.org/x/text/language"
)

// ofLocale is the country in a locale's name, such as en_GB.UTF-8, or empty.
func ofLocale(locale string) string {
	name, _, _ := strings.Cut(locale, ".")
	name, _, _ = strings.Cut(name, "@")
	tag, err := language.Parse(name)
	if country, confidence := tag.Region(); err == nil && confidence == language.Exact {
		return country.String()
	}
	return ""
}
