package paths

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/natefinch/atomic"

	"max/internal/problem"
)

// longestFirstRecord bounds what is read of a file to tell its kind.
const longestFirstRecord = 1 << 20

// Export writes a file of JSON lines, whole or not at all. It replaces only an empty file or an
// earlier export, which isOurs knows by its first record.
func Export[T any](path string, isOurs func(first T) bool, content io.Reader) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !info.Mode().IsRegular() || info.Size() > 0 && !startsWith(path, isOurs):
		return problem.New("file_exists",
			"%s exists and is not an earlier export of this kind; give the name of a new file", path)
	}
	return atomic.WriteFile(path, content)
}

func startsWith[T any](path string, isOurs func(T) bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var first T
	err = json.NewDecoder(io.LimitReader(file, longestFirstRecord)).Decode(&first)
	return err == nil && isOurs(first)
}
