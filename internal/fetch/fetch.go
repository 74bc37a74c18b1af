// Package fetch gets one small document over HTTP, within a size and a deadline.
package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"max/internal/netguard"
)

const deadline = 20 * time.Second

// Request names a document.
type Request struct {
	URL   string
	Limit int64 // bytes, after any decompression
	// Since makes the request conditional.
	Since Version
}

// Version is what a server gave to tell whether its document has changed.
type Version struct{ ETag, Modified string }

// Document is a whole body, or the news that it is Unchanged.
type Document struct {
	Body      []byte
	Version   Version
	Unchanged bool
}

// StatusError is an answer that holds no document.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
}

// Get fetches a document. One that is cut short or too large is an error.
func Get(ctx context.Context, network *netguard.Policy, r Request) (Document, error) {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.URL, nil)
	if err != nil {
		return Document{}, err
	}
	request.Close = true // the next request is long off
	request.Header.Set("User-Agent", "MAX (voice assistant)")
	if r.Since.ETag != "" {
		request.Header.Set("If-None-Match", r.Since.ETag)
	}
	if r.Since.Modified != "" {
		request.Header.Set("If-Modified-Since", r.Since.Modified)
	}
	response, err := network.Client().Do(request)
	if err != nil {
		return Document{}, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotModified && r.Since != (Version{}) {
		return Document{Version: r.Since, Unchanged: true}, nil
	}
	if response.StatusCode != http.StatusOK {
		return Document{}, &StatusError{Code: response.StatusCode}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, r.Limit+1))
	if err != nil {
		return Document{}, err
	}
	if int64(len(body)) > r.Limit {
		return Document{}, fmt.Errorf("the server sent more than %d kB", r.Limit>>10)
	}
	version := Version{ETag: response.Header.Get("ETag"), Modified: response.Header.Get("Last-Modified")}
	return Document{Body: body, Version: version}, nil
}
