package dav

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"max/internal/netguard"
)

// Service is CalDAV or CardDAV.
type Service struct {
	name, namespace, collection, homeSet, data, contentType string
	// servers are the hosts of providers whose own name leads nowhere.
	servers map[string]string
}

// The two services.
var (
	CalDAV = Service{
		name:        "caldav",
		namespace:   "urn:ietf:params:xml:ns:caldav",
		collection:  "calendar",
		homeSet:     "calendar-home-set",
		data:        "calendar-data",
		contentType: "text/calendar; charset=utf-8",
		servers:     map[string]string{"icloud.com": "caldav.icloud.com", "fastmail.com": "caldav.fastmail.com"},
	}
	CardDAV = Service{
		name:        "carddav",
		namespace:   "urn:ietf:params:xml:ns:carddav",
		collection:  "addressbook",
		homeSet:     "addressbook-home-set",
		data:        "address-data",
		contentType: "text/vcard; charset=utf-8",
		servers:     map[string]string{"icloud.com": "contacts.icloud.com", "fastmail.com": "carddav.fastmail.com"},
	}
)

// Address reads what a person gave as a server or a link. A bare host means HTTPS, and plain HTTP
// is for this machine only.
func (s Service) Address(given string) (*url.URL, error) {
	if !strings.Contains(given, "://") {
		given = "https://" + given
	}
	u, err := url.Parse(given)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http":
		return nil, fmt.Errorf("%w: it should look like https://cloud.example.org", ErrAddress)
	case u.Scheme == "http" && !netguard.Loopback(u.Host):
		return nil, fmt.Errorf("%w: http is not encrypted, so use https", ErrAddress)
	}
	u.Host = cmp.Or(s.servers[strings.TrimPrefix(strings.ToLower(u.Host), "www.")], u.Host)
	u.Path = cmp.Or(u.Path, "/")
	return u, nil
}

// Collection is a calendar or an address book.
type Collection struct {
	URL  string // ends in a slash
	Name string
	// Tag changes whenever an item does. It is empty if the server keeps none.
	Tag      string
	ReadOnly bool
	// Holds lists a calendar's kinds of item, such as VEVENT. Empty means any.
	Holds []string
}

// Discover finds the URL to pass to Collections: the address itself if it is a collection, and else
// the account's home, by way of the well-known path and the principal (RFC 6764).
func (c *Client) Discover(ctx context.Context, s Service) (string, error) {
	starts := []string{c.home.String()}
	for _, fallback := range []string{"/.well-known/" + s.name, "/"} {
		starts = append(starts, c.home.ResolveReference(&url.URL{Path: fallback}).String())
	}
	failure := ErrNoService
	for _, start := range starts {
		home, err := c.homeFrom(ctx, s, start)
		switch {
		case err == nil:
			return home, nil
		case errors.Is(err, ErrAddress), errors.Is(err, ErrUnavailable):
			failure = err
		case !errors.Is(err, ErrNoService) && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrForbidden):
			return "", err
		}
	}
	return "", failure
}

func (c *Client) homeFrom(ctx context.Context, s Service, target string) (string, error) {
	for range 2 { // the start, then its principal
		found, err := c.propfind(ctx, s, target, "0", "<resourcetype/><current-user-principal/><s:"+s.homeSet+"/>")
		if err != nil {
			return "", err
		}
		if len(found) == 0 {
			break
		}
		r := found[0]
		if r.is(s.collection) {
			return r.url.String(), nil
		}
		if home := r.link(s.homeSet); home != "" {
			return home, nil
		}
		if r.property("current-user-principal").has("unauthenticated") {
			return "", ErrPassword
		}
		if target = r.link("current-user-principal"); target == "" {
			break
		}
	}
	return "", ErrNoService
}

// Collections lists the collections at a URL that Discover gave.
func (c *Client) Collections(ctx context.Context, s Service, home string) (all []Collection, err error) {
	const wanted = `<resourcetype/><displayname/><sync-token/><current-user-privilege-set/>` +
		`<getctag xmlns="http://calendarserver.org/ns/"/>` +
		`<supported-calendar-component-set xmlns="urn:ietf:params:xml:ns:caldav"/>`
	found, err := c.propfind(ctx, s, home, "1", wanted)
	for _, r := range found {
		if !r.is(s.collection) {
			continue
		}
		may := r.property("current-user-privilege-set")
		collection := Collection{
			URL:      strings.TrimSuffix(r.url.String(), "/") + "/",
			Name:     cmp.Or(r.text("displayname"), path.Base(r.url.Path)),
			Tag:      cmp.Or(r.text("getctag"), r.text("sync-token")),
			ReadOnly: len(may.Children) > 0 && !may.has("all") && !may.has("write") && !may.has("write-content"),
		}
		for _, component := range r.property("supported-calendar-component-set").Children {
			collection.Holds = append(collection.Holds, component.Name)
		}
		all = append(all, collection)
	}
	return all, err
}
