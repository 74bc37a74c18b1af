package modelfiles

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Import copies the set's missing or damaged files from anywhere under dir, without the network.
// Files are known by size and sum, so their names and layout do not matter. It returns ErrMissing
// when dir lacks one. report may be nil.
func Import(ctx context.Context, dir string, set Set, report func(Progress)) error {
	return set.mend(ctx, report, func(bad []file) error {
		bySize, err := filesBySize(ctx, dir)
		if err != nil {
			return fmt.Errorf("cannot read the folder of models: %w; check its name", err)
		}
		m := set.meter(ctx, report, Copying, sizeOf(bad))
		for _, f := range bad {
			if err := set.copyMatch(f, bySize[f.size], m); errors.Is(err, ErrMissing) {
				return fmt.Errorf("an intact %s for the %s model %w from %s; "+
					"get it from https://huggingface.co/%s/resolve/%s/%s",
					f.name(), set.Name, ErrMissing, dir, set.repo, set.revision, f.remote)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

func filesBySize(ctx context.Context, dir string) (map[int64][]string, error) {
	bySize := map[int64][]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil && name == "." { // an unreadable subfolder is no reason to stop
			return fmt.Errorf("%s: %w", dir, errors.Unwrap(err))
		}
		name = filepath.Join(dir, name)
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			bySize[info.Size()] = append(bySize[info.Size()], name)
		}
		return ctx.Err()
	})
	return bySize, err
}

// copyMatch copies the first candidate that has the file's sum.
func (s Set) copyMatch(f file, candidates []string, m *meter) error {
	temp, before := s.Path(f.name()+".copy"), m.now.Done
	defer os.Remove(temp)
	for _, source := range candidates {
		out, err := os.Create(temp)
		if err != nil {
			return err
		}
		m.set(before)
		err = errors.Join(f.verify(source, io.MultiWriter(out, m)), out.Sync(), out.Close())
		if err == nil {
			return os.Rename(temp, s.Path(f.name()))
		} else if !errors.Is(err, ErrDamaged) {
			return err
		}
	}
	return ErrMissing
}
