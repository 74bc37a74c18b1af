package login

import (
	"errors"

	"golang.org/x/sys/windows/registry"
)

// The uninstaller removes this value too.
const valueName = "MAX"

func withRunKey(change func(registry.Key) error) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Run`, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return change(key)
}

func add(supervisor string) error {
	return withRunKey(func(key registry.Key) error { return key.SetStringValue(valueName, `"`+supervisor+`"`) })
}

func remove() error {
	if err := withRunKey(func(key registry.Key) error { return key.DeleteValue(valueName) }); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
