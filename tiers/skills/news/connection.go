package news

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"max/internal/fetch"
	"max/internal/problem"
	"max/providers/feeds"
	"max/tiers/connections"
)

// Kind is the kind of connection. Its address is a feed's link, or an OPML file.
const Kind = "feed"

// feedsOption holds a connection's feeds, one a line. They are fixed when the person agrees to their hosts.
const feedsOption = "feeds"

// A key is a feed's id, a slash, and then a story's id or one of these.
const (
	versionKey = "version" // its tag is what makes the next request conditional
	downKey    = "down"    // present while the feed fails and others of its list work
)

const atOnce = 4 // feeds fetched

var kind = connections.Kind{Name: Kind, Every: 30 * time.Minute, Hosts: hosts, Check: check, Refresh: refresh}

// record is a story in the copy. Its JSON is a stored format.
type record struct {
	feeds.Item
	Source string `json:"source"`
	Host   string `json:"host"`
	Place  int    `json:"place,omitempty"` // in its feed, if it has no date
}

func listAt(address string) (feeds.List, error) {
	if feeds.IsLink(address) {
		return feeds.List{Feeds: []string{address}}, nil
	}
	list, err := feeds.ReadOPML(address)
	if err != nil {
		return list, problem.New(connections.BadAddress, "cannot use %s: %w", address, err).
			Advise("give a feed's link, which begins with https://, or an OPML file")
	}
	list.Title = cmp.Or(list.Title, filepath.Base(address))
	return list, nil
}

func hostOf(link string) string {
	u, _ := url.Parse(link) // it has passed feeds.IsLink
	return u.Host
}

func hosts(c connections.Connection) (hosts []string, err error) {
	list, err := listAt(c.Address)
	for _, feed := range list.Feeds {
		hosts = append(hosts, hostOf(feed))
	}
	slices.Sort(hosts)
	return slices.Compact(hosts), err
}

// check passes if any of the feeds works.
func check(ctx context.Context, link connections.Link) (connections.Connection, error) {
	c := link.Connection
	list, err := listAt(c.Address)
	for _, address := range list.Feeds {
		var feed feeds.Feed
		if feed, err = feeds.Fetch(ctx, link.Network, address, fetch.Version{}); err == nil {
			c.Name, c.Options[feedsOption] = cmp.Or(list.Title, feed.Title), strings.Join(list.Feeds, "\n")
			break
		}
	}
	return c, explain(err)
}

func explain(err error) error {
	status, answered := errors.AsType[*fetch.StatusError](err)
	if errors.Is(err, feeds.ErrNotAFeed) || answered && status.Code == http.StatusNotFound {
		return problem.New(connections.BadAddress, "there is no feed at that address: %w", err)
	}
	return err
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// refresh fails only if every feed does. A feed that fails keeps its stories.
func refresh(ctx context.Context, link connections.Link, mirror *connections.Copy) error {
	addresses := strings.Split(link.Options[feedsOption], "\n")
	fetched, faults := make([]feeds.Feed, len(addresses)), make([]error, len(addresses))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, address := range addresses {
		tag, modified, _ := strings.Cut(mirror.Tags[digest(address)+"/"+versionKey], "\n")
		since := fetch.Version{ETag: tag, Modified: modified}
		group.Go(func() error {
			if faults[i] = mirror.Idle(); faults[i] == nil {
				fetched[i], faults[i] = feeds.Fetch(ctx, link.Network, address, since)
			}
			return nil
		})
	}
	_ = group.Wait() // the faults are kept apart
	if !slices.Contains(faults, nil) {
		return explain(faults[0])
	}
	current, untouched := map[string]bool{}, map[string]bool{}
	for i, address := range addresses {
		id := digest(address)
		untouched[id] = faults[i] != nil || fetched[i].Unchanged
		for _, item := range itemsOf(address, fetched[i], faults[i]) {
			item.Key = id + "/" + item.Key
			if current[item.Key] {
				continue
			}
			current[item.Key] = true
			if err := mirror.Put(item); err != nil {
				return err
			}
		}
	}
	mirror.KeepOnly(func(key string) bool {
		id, name, _ := strings.Cut(key, "/")
		return current[key] || untouched[id] && name != downKey
	})
	return nil
}

func itemsOf(address string, feed feeds.Feed, fault error) (items []connections.Item) {
	nothing := json.RawMessage("{}")
	if fault != nil {
		return []connections.Item{{Key: downKey, Tag: downKey, Data: nothing}}
	}
	for i, item := range feed.Items {
		r := record{Item: item, Source: feed.Title, Host: hostOf(address)}
		if item.Published.IsZero() {
			r.Place = i
		}
		encoded, _ := json.Marshal(r) // plain data
		items = append(items, connections.Item{Key: digest(item.GUID), Tag: digest(string(encoded)), Data: encoded})
	}
	// The version comes last, so that a copy which has it has the stories too.
	if v := feed.Version; v != (fetch.Version{}) {
		items = append(items, connections.Item{Key: versionKey, Tag: v.ETag + "\n" + v.Modified, Data: nothing})
	}
	return items
}
