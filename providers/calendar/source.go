package calendar

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"max/providers/dav"
)

// Path gives the file that an address names, if it names one.
func Path(address string) (string, bool) {
	if u, err := url.Parse(address); err == nil && u.Scheme == "file" {
		if windows := strings.TrimPrefix(u.Path, "/"); filepath.VolumeName(windows) != "" {
			return filepath.FromSlash(windows), true
		}
		return u.Path, true
	}
	if strings.Contains(address, "://") {
		return "", false
	}
	first, _, nested := strings.Cut(address, "/")
	onHost := nested && strings.Contains(strings.Trim(first, "."), ".")
	_, missing := os.Stat(address)
	path, err := filepath.Abs(address)
	return path, err == nil && (missing == nil || filepath.IsAbs(address) || !onHost && hasExtension(address))
}

func hasExtension(name string) bool { return strings.EqualFold(filepath.Ext(name), ".ics") }

// Address reads the address of a server or a link. published says that it is plainly a link.
func Address(given string) (u *url.URL, published bool, err error) {
	scheme, rest, _ := strings.Cut(given, "://")
	if published = strings.EqualFold(scheme, "webcal") || strings.EqualFold(scheme, "webcals"); published {
		given = "https://" + rest
	}
	if u, err = dav.CalDAV.Address(given); err != nil {
		return nil, false, err
	}
	return u, published || hasExtension(u.Path) || u.Query().Has("export"), nil
}

// ReadFile reads a calendar from disk.
func ReadFile(path string) (File, error) {
	if info, err := os.Stat(path); err != nil {
		return File{}, err
	} else if !info.Mode().IsRegular() {
		return File{}, ErrNotCalendar
	}
	f, err := os.Open(path) //nolint:gosec // the person named it
	if err != nil {
		return File{}, err
	}
	defer func() { _ = f.Close() }()
	content, err := io.ReadAll(io.LimitReader(f, dav.LargestAnswer+1))
	if err != nil {
		return File{}, err
	}
	if len(content) > dav.LargestAnswer {
		return File{}, fmt.Errorf("the file is larger than %d MB", dav.LargestAnswer>>20)
	}
	return Split(string(content))
}

// Calendars lists an account's calendars, without those that hold only tasks.
func Calendars(ctx context.Context, client *dav.Client, home string) ([]dav.Collection, error) {
	all, err := client.Collections(ctx, dav.CalDAV, home)
	slices.SortFunc(all, func(a, b dav.Collection) int { return cmp.Compare(a.URL, b.URL) })
	return slices.DeleteFunc(all, func(c dav.Collection) bool {
		return len(c.Holds) > 0 && !slices.Contains(c.Holds, "VEVENT")
	}), err
}

// Send makes the server hold wanted.Data, or nothing if that is empty, and returns what it then holds.
//
// It replaces only the version with wanted.ETag, or one with a Fingerprint among those given. So it
// may be repeated after an answer was lost, and writes once. If the server holds anything else, it
// returns that with dav.ErrChanged.
func Send(ctx context.Context, client *dav.Client, wanted dav.Object, replaces []string) (dav.Object, error) {
	held, err := write(ctx, client, wanted)
	if !errors.Is(err, dav.ErrChanged) && !errors.Is(err, dav.ErrNotFound) {
		return held, err
	}
	held, err = client.Get(ctx, dav.Object{URL: wanted.URL})
	if err != nil && !errors.Is(err, dav.ErrNotFound) {
		return dav.Object{}, err
	}
	switch has := Fingerprint(held.Data); {
	case has == "" && held.Data != "":
		return dav.Object{}, ErrNotCalendar
	case has == Fingerprint(wanted.Data):
		return held, nil
	case slices.Contains(replaces, has):
		wanted.ETag = held.ETag
		if written, err := write(ctx, client, wanted); !errors.Is(err, dav.ErrChanged) {
			return written, err
		}
	}
	return held, dav.ErrChanged
}

func write(ctx context.Context, client *dav.Client, o dav.Object) (_ dav.Object, err error) {
	if o.Data == "" {
		return dav.Object{}, client.Delete(ctx, o)
	}
	if o.ETag, err = client.Put(ctx, dav.CalDAV, o); err != nil || o.ETag != "" {
		return o, err
	}
	return client.Get(ctx, dav.Object{URL: o.URL}) // the server has altered it
}
