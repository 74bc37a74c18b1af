package region

import "golang.org/x/sys/windows/registry"

// Country is a two-letter code, or empty: the region that is set in Windows, or else the locale's.
func Country() string {
	if country := setting(`Control Panel\International\Geo`, "Name"); len(country) == 2 {
		return country
	}
	return ofLocale(setting(`Control Panel\International`, "LocaleName"))
}

func setting(path, name string) string {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue(name) // one that is missing is empty
	return value
}
