// Package paths says where MAX keeps its data, its models and the files that ship with it.
package paths

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Home is the data folder.
func Home() string {
	return cmp.Or(os.Getenv("MAX_HOME"), filepath.Join(xdg.DataHome, "max", "data"))
}

// Models is the folder of downloaded models.
func Models() string {
	return cmp.Or(os.Getenv("MAX_MODELS"), filepath.Join(xdg.DataHome, "max", "models"))
}

// Bundled is the path of a file that ships with the program, in "lib" beside it.
// MAX_LIB names another folder, for test binaries, which run from elsewhere.
func Bundled(name string) string {
	if dir := os.Getenv("MAX_LIB"); dir != "" {
		return filepath.Join(dir, name)
	}
	return Beside(filepath.Join("lib", name))
}

// Beside is the path of a file in the program's own folder.
func Beside(name string) string {
	program, _ := os.Executable() // without it the path is relative, and opening it reports the fault
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	return filepath.Join(filepath.Dir(program), name)
}
