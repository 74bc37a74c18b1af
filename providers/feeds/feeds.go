// Package feeds reads RSS and Atom feeds as plain text, and OPML lists of them.
package feeds

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/mmcdole/gofeed"
	"golang.org/x/net/html"

	"max/internal/fetch"
	"max/internal/netguard"
)

const (
	largestFeed    = 8 << 20
	mostItems      = 100
	mostCategories = 10
	longestName    = 60 // characters
	longestTitle   = 200
	longestSummary = 1000
	longestLink    = 2000
)

// ErrNotAFeed is the error for a document of any other kind.
var ErrNotAFeed = errors.New("it is not an RSS or Atom feed")

// Feed is a feed's newest items, unless it is Unchanged.
type Feed struct {
	Title     string
	Items     []Item
	Version   fetch.Version
	Unchanged bool
}

// Item is one story, without markup. Its JSON is a stored format.
type Item struct {
	GUID       string    `json:"-"`
	Title      string    `json:"title"`
	Summary    string    `json:"summary,omitempty"`
	Link       string    `json:"link,omitempty"` // always http or https
	Published  time.Time `json:"published,omitzero"`
	Categories []string  `json:"categories,omitempty"`
}

// Fetch gets a feed if it has changed since that version. It loads nothing that the feed points to.
func Fetch(ctx context.Context, network *netguard.Policy, address string, since fetch.Version) (Feed, error) {
	base, err := url.Parse(address)
	if err != nil {
		return Feed{}, err
	}
	document, err := fetch.Get(ctx, network, fetch.Request{URL: address, Limit: largestFeed, Since: since})
	if err != nil || document.Unchanged {
		return Feed{Version: since, Unchanged: document.Unchanged}, err
	}
	parsed, err := gofeed.NewParser().Parse(bytes.NewReader(document.Body))
	if err != nil || parsed.FeedType == "json" && len(parsed.Items) == 0 { // any JSON object parses
		return Feed{}, ErrNotAFeed
	}
	feed := Feed{Title: cmp.Or(plain(parsed.Title, longestName), base.Hostname()), Version: document.Version}
	slices.SortStableFunc(parsed.Items, func(a, b *gofeed.Item) int { return dateOf(b).Compare(dateOf(a)) })
	for _, entry := range parsed.Items[:min(len(parsed.Items), mostItems)] {
		if item := itemOf(entry, base); item.Title != "" {
			feed.Items = append(feed.Items, item)
		}
	}
	return feed, nil
}

func dateOf(entry *gofeed.Item) time.Time {
	date := cmp.Or(entry.PublishedParsed, entry.UpdatedParsed, &time.Time{}).UTC()
	if date.Year() < 1 || date.Year() > 9999 { // JSON has no form for it
		return time.Time{}
	}
	return date
}

func itemOf(entry *gofeed.Item, base *url.URL) Item {
	summary := cmp.Or(plain(entry.Description, longestSummary), plain(entry.Content, longestSummary))
	item := Item{
		GUID:      cmp.Or(entry.GUID, entry.Link, entry.Title, summary),
		Title:     cmp.Or(plain(entry.Title, longestTitle), shorten(summary, longestTitle)),
		Summary:   summary,
		Published: dateOf(entry),
	}
	if link, err := base.Parse(entry.Link); err == nil && entry.Link != "" && IsLink(link.String()) {
		item.Link = link.String()
	}
	for _, category := range entry.Categories[:min(len(entry.Categories), mostCategories)] {
		item.Categories = append(item.Categories, plain(category, longestName))
	}
	return item
}

// IsLink reports whether an address is a web one, with no password in it.
func IsLink(address string) bool {
	u, err := url.Parse(address)
	if err != nil || len(address) > longestLink {
		return false
	}
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && u.User == nil
}

var (
	unseen = []string{"script", "style", "iframe", "noscript"}
	inline = []string{"a", "b", "i", "u", "em", "strong", "span", "code", "abbr", "sub", "sup", "small", "mark"}
)

// plain is the text that HTML shows, on one line.
func plain(markup string, limit int) string {
	var text strings.Builder
	tokens, hidden := html.NewTokenizer(strings.NewReader(markup)), false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			if !hidden {
				text.Write(tokens.Text())
			}
			continue
		}
		name, _ := tokens.TagName()
		hidden = kind == html.StartTagToken && slices.Contains(unseen, string(name))
		if !slices.Contains(inline, string(name)) {
			text.WriteByte(' ')
		}
	}
	words := strings.FieldsFunc(text.String(), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return shorten(strings.Join(words, " "), limit)
}

func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	text = string(runes[:limit])
	if space := strings.LastIndexByte(text, ' '); space > 0 {
		text = text[:space]
	}
	return text + "…"
}
