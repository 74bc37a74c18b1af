// Package feedstest serves an RSS feed and an Atom feed, on loopback.
package feedstest

import (
	"fmt"
	"hash/crc32"
	"html"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Story is one item. Its summary is HTML.
type Story struct{ Title, Summary, Category string }

// Server has the Harbour Post at /rss and Circuit Weekly at /atom.
type Server struct {
	*httptest.Server
	// Sent counts the answers that had a body.
	Sent atomic.Int64
	// BreakOff stops each answer midway.
	BreakOff atomic.Bool

	now     time.Time
	mu      sync.Mutex
	stories []Story
}

// Start serves stories from the hours before now, the newest first.
func Start(t testing.TB, now time.Time) *Server {
	s := &Server{now: now, stories: []Story{
		{Title: "Bridge reopens after repairs", Summary: "<p>Traffic is <b>moving</b> again.</p><script>x()</script>"},
		{Title: "Ferry crews vote to strike", Summary: "Sailings stop on Monday &amp; Tuesday."},
		{Title: "Rovers win the cup", Summary: "A late goal settled it.", Category: "Sport"},
		{Title: "Library extends its hours", Summary: "It now closes at nine."},
		{Title: "Seals return to the bay"},
	}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /rss", func(w http.ResponseWriter, r *http.Request) { s.send(w, r, s.rss()) })
	mux.HandleFunc("GET /atom", func(w http.ResponseWriter, r *http.Request) { s.send(w, r, s.atom()) })
	mux.HandleFunc("GET /page", func(w http.ResponseWriter, r *http.Request) { s.send(w, r, "<html>Hello</html>") })
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

// Publish replaces the stories of the RSS feed.
func (s *Server) Publish(stories ...Story) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stories = stories
}

func (s *Server) rss() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var items strings.Builder
	for i, story := range s.stories {
		fmt.Fprintf(&items, `<item><title>%s</title><description>%s</description><category>%s</category>
			<link>%s/story/%d</link><pubDate>%s</pubDate></item>`,
			html.EscapeString(story.Title), html.EscapeString(story.Summary), story.Category,
			s.URL, crc32.ChecksumIEEE([]byte(story.Title)),
			s.now.Add(-time.Duration(i+1)*time.Hour).Format(time.RFC1123Z))
	}
	return `<?xml version="1.0"?><rss version="2.0"><channel><title>Harbour Post</title>` +
		items.String() + `</channel></rss>`
}

func (s *Server) atom() string {
	return fmt.Sprintf(`<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Circuit Weekly</title>
		<entry><id>urn:battery</id><title>New battery charges in a minute</title><link href="/battery"/>
		<updated>%s</updated><category term="Technology"/><summary>It uses sodium.</summary></entry></feed>`,
		s.now.Add(-10*time.Hour).Format(time.RFC3339))
}

func (s *Server) send(w http.ResponseWriter, r *http.Request, body string) {
	tag := fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body)))
	w.Header().Set("ETag", tag)
	if r.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	s.Sent.Add(1)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if s.BreakOff.Load() {
		body = body[:len(body)/2]
	}
	_, _ = w.Write([]byte(body))
}
