// Package dav is the WebDAV that calendars and address books share: finding a person's
// collections from a bare address, listing and fetching their items, and conditional writes.
package dav

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"max/internal/netguard"
)

const (
	requestLimit  = 2 * time.Minute
	mostRedirects = 8
	// LargestAnswer bounds what one request may bring, in bytes.
	LargestAnswer = 64 << 20
)

// Why a request fails, besides the network's own errors.
var (
	ErrAddress     = errors.New("the address cannot be used")
	ErrPassword    = errors.New("the server refused the user name or the password")
	ErrForbidden   = errors.New("the server does not allow that")
	ErrNotFound    = errors.New("the server has nothing at that address")
	ErrNoService   = errors.New("no such service answers at that address")
	ErrChanged     = errors.New("it has changed on the server")
	ErrUnchanged   = errors.New("it has not changed")
	ErrUnavailable = errors.New("the server is out of order")
)

// Client talks to one account. Its password goes to that account's hosts alone.
type Client struct {
	http           *http.Client
	home           *url.URL
	user, password string
}

// New takes an address that Service.Address has read.
func New(network *netguard.Policy, home *url.URL, user, password string) *Client {
	client := network.Client()
	// net/http would repeat a redirected PROPFIND as a GET.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{http: client, home: home, user: user, password: password}
}

// Hosts lists what an account at this address needs to reach, as netguard lists hosts.
func Hosts(address *url.URL) []string {
	if isICloud(address) {
		return []string{"*.icloud.com"} // each account lives on a numbered host
	}
	return []string{address.Host}
}

func isICloud(u *url.URL) bool {
	return u.Scheme == "https" && strings.HasSuffix(strings.ToLower(u.Hostname()), ".icloud.com")
}

func (c *Client) isOwn(u *url.URL) bool {
	origin := func(u *url.URL) string { return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), ":443") }
	return origin(u) == origin(c.home) || isICloud(u) && isICloud(c.home)
}

// mayReach lets only a public link lead to another host, and never from outside to this machine.
func (c *Client) mayReach(method string, u *url.URL) bool {
	public := method == http.MethodGet && c.user == "" && c.password == ""
	if netguard.Loopback(u.Host) {
		return c.isOwn(u) || public && netguard.Loopback(c.home.Host)
	}
	return c.isOwn(u) || public && u.Scheme == "https"
}

type request struct {
	method, url string
	header      map[string]string
	body        string
}

type answer struct {
	url    *url.URL // after redirects
	header http.Header
	body   []byte
}

func (c *Client) do(ctx context.Context, r request) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	target, err := url.Parse(r.url)
	for redirects := 0; err == nil && redirects <= mostRedirects; redirects++ {
		var response *http.Response
		if response, err = c.send(ctx, r, target); err != nil {
			return answer{}, err
		}
		location := response.Header.Get("Location")
		if response.StatusCode/100 != 3 || location == "" {
			return read(target, response)
		}
		_ = response.Body.Close()
		target, err = target.Parse(location)
	}
	return answer{}, fmt.Errorf("%w: it leads nowhere", ErrAddress)
}

func (c *Client) send(ctx context.Context, r request, target *url.URL) (*http.Response, error) {
	if !c.mayReach(r.method, target) {
		return nil, fmt.Errorf("%w: it leads to %s://%s; connect that address if you trust it",
			ErrAddress, target.Scheme, target.Host)
	}
	req, err := http.NewRequestWithContext(ctx, r.method, target.String(), strings.NewReader(r.body))
	if err != nil {
		return nil, ErrAddress
	}
	for name, value := range r.header {
		if value != "" {
			req.Header.Set(name, value)
		}
	}
	if c.user != "" || c.password != "" {
		req.SetBasicAuth(c.user, c.password)
	}
	response, err := c.http.Do(req)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, failed.Err // a private link is a secret, so errors leave it out
	}
	return response, err
}

func read(from *url.URL, response *http.Response) (answer, error) {
	defer func() { _ = response.Body.Close() }()
	if err := errorOf(response.StatusCode); err != nil {
		return answer{}, err
	}
	var body bytes.Buffer
	if _, err := body.ReadFrom(io.LimitReader(response.Body, LargestAnswer+1)); err != nil {
		return answer{}, err
	}
	if body.Len() > LargestAnswer {
		return answer{}, fmt.Errorf("the server sent more than %d MB", LargestAnswer>>20)
	}
	return answer{url: from, header: response.Header, body: body.Bytes()}, nil
}

func errorOf(status int) error {
	switch status {
	case http.StatusNotModified:
		return ErrUnchanged
	case http.StatusUnauthorized:
		return ErrPassword
	case http.StatusForbidden:
		return ErrForbidden
	case http.StatusNotFound, http.StatusGone:
		return ErrNotFound
	case http.StatusMethodNotAllowed, http.StatusNotImplemented:
		return ErrNoService
	case http.StatusPreconditionFailed:
		return ErrChanged
	}
	switch {
	case status/100 == 2:
		return nil
	case status/100 == 5 || status == http.StatusTooManyRequests:
		return fmt.Errorf("%w (%d %s)", ErrUnavailable, status, http.StatusText(status))
	}
	return fmt.Errorf("%w (%d %s)", ErrForbidden, status, http.StatusText(status))
}

// Object is one item of a collection, or a file behind a link.
type Object struct {
	URL      string
	ETag     string
	Modified string // the Last-Modified header of a link
	Data     string
}

// Get fetches known.URL. It returns ErrUnchanged if known's ETag or Modified still holds.
func (c *Client) Get(ctx context.Context, known Object) (Object, error) {
	header := map[string]string{"If-None-Match": known.ETag, "If-Modified-Since": known.Modified}
	got, err := c.do(ctx, request{method: http.MethodGet, url: known.URL, header: header})
	if err != nil {
		return Object{}, err
	}
	return Object{
		URL:      known.URL,
		ETag:     got.header.Get("ETag"),
		Modified: got.header.Get("Last-Modified"),
		Data:     string(got.body),
	}, nil
}

// Put replaces the version that has o.ETag or, without one, makes a new item. It returns
// ErrChanged if the server has anything else. The new ETag is empty if the server altered the data.
func (c *Client) Put(ctx context.Context, s Service, o Object) (etag string, err error) {
	header := map[string]string{"Content-Type": s.contentType, "If-Match": o.ETag}
	if o.ETag == "" {
		header["If-None-Match"] = "*"
	}
	got, err := c.do(ctx, request{method: http.MethodPut, url: o.URL, header: header, body: o.Data})
	return got.header.Get("ETag"), err
}

// Delete removes the version that has o.ETag. It returns ErrChanged if the server has another.
func (c *Client) Delete(ctx context.Context, o Object) error {
	if o.ETag == "" {
		return ErrChanged
	}
	_, err := c.do(ctx, request{method: http.MethodDelete, url: o.URL, header: map[string]string{"If-Match": o.ETag}})
	return err
}
