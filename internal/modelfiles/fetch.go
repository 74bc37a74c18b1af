package modelfiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"max/internal/netguard"
	"max/internal/problem"
)

const (
	// attempts is how many requests in a row may bring nothing new before a download fails.
	attempts = 3
	// stallLimit is generous because a caching mirror is silent until it has the whole file.
	stallLimit = 5 * time.Minute
)

var (
	errStalled = errors.New("the server stopped sending")
	errStatus  = errors.New("the server answered")
)

// Fetch downloads the set's missing or damaged files, resuming where an earlier try ended. It uses
// the network only when there are some. HF_ENDPOINT names a mirror. report may be nil.
func Fetch(ctx context.Context, policy *netguard.Policy, set Set, report func(Progress)) error {
	hub := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	d := download{
		set: set, report: report,
		base:   hub + "/" + set.repo + "/resolve/" + set.revision + "/",
		client: policy.With(hub, "huggingface.co", "*.huggingface.co", "*.hf.co").Client(),
	}
	err := set.mend(ctx, report, func(bad []file) error {
		err := d.all(ctx, bad)
		if errors.Is(err, ErrDamaged) { // a resumed part may have been bad, and is gone now
			if bad, err = set.bad(ctx, nil); err == nil {
				err = d.all(ctx, bad)
			}
		}
		return err
	})
	if err != nil {
		return problem.New(CodeDownloadFailed, "getting the %s model: %w", set.Name, err).
			With("model", set.Name).
			Advise("run `max setup` to resume, or `max setup --from FOLDER` to work offline")
	}
	return nil
}

type download struct {
	set    Set
	base   string
	client *http.Client
	report func(Progress)
}

func (d download) part(f file) string { return d.set.Path(f.name() + ".part") }

func (d download) all(ctx context.Context, files []file) error {
	m := d.set.meter(ctx, d.report, Downloading, sizeOf(files))
	for _, f := range files {
		if err := d.one(ctx, f, m); err != nil {
			return err
		}
	}
	m = d.set.meter(ctx, d.report, Verifying, sizeOf(files))
	var faults []error
	for _, f := range files {
		err := f.verify(d.part(f), m)
		if err == nil {
			err = os.Rename(d.part(f), d.set.Path(f.name()))
		} else if errors.Is(err, ErrDamaged) {
			err = errors.Join(err, os.Remove(d.part(f)))
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

// one brings the file's part to its full size.
func (d download) one(ctx context.Context, f file, m *meter) error {
	out, err := os.OpenFile(d.part(f), os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	defer out.Close()
	before, furthest := m.now.Done, int64(-1)
	for fruitless := 0; ; {
		have, seekErr := out.Seek(0, io.SeekEnd)
		switch {
		case seekErr != nil:
			return seekErr
		case have >= f.size:
			m.set(before + f.size)
			return out.Sync()
		case have > furthest:
			furthest, fruitless = have, 0
		default:
			fruitless++
		}
		_, refused := errors.AsType[*netguard.RefusedError](err)
		if refused || fruitless == attempts || errors.Is(err, errStatus) {
			return cmp.Or(err, io.ErrUnexpectedEOF)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Duration(fruitless) * 500 * time.Millisecond):
		}
		m.set(before + have)
		err = d.request(ctx, f, out, have, m)
	}
}

// request appends to out, which holds have bytes, whatever one request brings.
func (d download) request(ctx context.Context, f file, out *os.File, have int64, m *meter) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := watchdog{time.AfterFunc(stallLimit, func() { cancel(errStalled) })}
	defer stall.Stop()

	req, err := http.NewRequestWithContext(ctx, http.MethodGet, d.base+f.remote, nil)
	if err != nil {
		return err
	}
	if have > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	resp, err := d.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	switch code := resp.StatusCode; {
	case code == http.StatusOK: // the whole file, even if a range was asked for
		if _, err := out.Seek(0, io.SeekStart); err != nil {
			return err
		}
		m.set(m.now.Done - have)
		have = 0
	case code == http.StatusTooManyRequests || code >= http.StatusInternalServerError:
		return fmt.Errorf("the server is in trouble (%s)", resp.Status)
	case code != http.StatusPartialContent:
		return fmt.Errorf("%w %s for %s", errStatus, resp.Status, f.name())
	}
	_, err = io.Copy(io.MultiWriter(out, m, stall), io.LimitReader(resp.Body, f.size-have))
	return err
}

// watchdog puts its timer back with each write.
type watchdog struct{ *time.Timer }

func (w watchdog) Write(p []byte) (int, error) {
	w.Reset(stallLimit)
	return len(p), nil
}
