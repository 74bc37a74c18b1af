package feeds

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	largestList = 1 << 20
	mostFeeds   = 100
)

// List is an OPML file's title and the addresses of its feeds.
type List struct {
	Title string
	Feeds []string
}

type outline struct {
	Feed     string    `xml:"xmlUrl,attr"`
	Children []outline `xml:"outline"`
}

// ReadOPML reads a list of feeds from a file. Entries that are not web links are left out.
func ReadOPML(path string) (List, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return List{}, errors.New("it is neither a link nor a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return List{}, err
	}
	defer file.Close()
	var document struct {
		XMLName xml.Name `xml:"opml"`
		Title   string   `xml:"head>title"`
		Body    outline  `xml:"body"`
	}
	decoder := xml.NewDecoder(io.LimitReader(file, largestList))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	if decoder.Decode(&document) != nil {
		return List{}, errors.New("it is not an OPML file of at most 1 MB")
	}
	list := List{Title: plain(document.Title, longestName)}
	list.add(document.Body)
	if len(list.Feeds) == 0 || len(list.Feeds) > mostFeeds {
		return List{}, fmt.Errorf("it lists %d feeds, and must list from 1 to %d", len(list.Feeds), mostFeeds)
	}
	return list, nil
}

func (l *List) add(o outline) {
	if feed := strings.TrimSpace(o.Feed); IsLink(feed) && !slices.Contains(l.Feeds, feed) {
		l.Feeds = append(l.Feeds, feed)
	}
	for _, child := range o.Children {
		l.add(child)
	}
}
