package login

import (
	"errors"

	"golang.org/x/sys/windows/registry"
)

// The uninstaller removes this value too.
const valueName = "MAX"

func withRunKey(change func(registry.Key) error) error {
	const runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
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
	err := withRunKey(func(key registry.Key) error { return key.DeleteValue(valueName) })
	if !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
