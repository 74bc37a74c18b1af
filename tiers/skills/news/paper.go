package news

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"max/internal/pattern"
	"max/tiers/connections"
)

// Story is one item of a feed. All of its text is the feed's own.
type Story struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Summary   string    `json:"summary,omitempty"`
	Source    string    `json:"source"`
	Link      string    `json:"link,omitempty"`
	Published time.Time `json:"published,omitzero"`
}

// entry is a story with the stems that find it.
type entry struct {
	Story
	tag, feed     string
	place         int
	words, source []string
}

// paper is all the stories, the newest first.
type paper struct {
	entries []entry
	down    int // feeds that fail, in lists that otherwise work
}

func build(items []connections.Item, before paper) (p paper) {
	known := map[string]entry{}
	for _, e := range before.entries {
		known[e.ID] = e
	}
	for _, item := range items {
		feed, name, _ := strings.Cut(item.Key, "/")
		var r record
		switch old, had := known[item.Key]; {
		case name == downKey:
			p.down++
		case had && old.tag == item.Tag:
			p.entries = append(p.entries, old)
		case name != versionKey && json.Unmarshal(item.Data, &r) == nil:
			e := entry{tag: item.Tag, feed: feed, place: r.Place, source: stems(r.Source + " " + unDotted(r.Host))}
			e.Story = Story{ID: item.Key, Title: r.Title, Summary: r.Summary, Source: r.Source}
			e.Link, e.Published = r.Link, r.Published
			e.words = stems(r.Title + " " + r.Summary + " " + strings.Join(r.Categories, " "))
			p.entries = append(p.entries, e)
		}
	}
	slices.SortFunc(p.entries, func(a, b entry) int {
		return cmp.Or(b.Published.Compare(a.Published), cmp.Compare(a.place, b.place), cmp.Compare(a.ID, b.ID))
	})
	return p
}

func unDotted(host string) string { return strings.ReplaceAll(host, ".", " ") }

var (
	idle = strings.Fields(`a an the of on in at to for from and or about with is are s my our news headline headlines
		story stories latest top breaking main recent today current any some`)
	// broad words ask for no topic, though they may name a feed.
	broad  = stems(`world international global national`)
	longer = map[string]string{"tech": "technology", "financial": "finance", "economic": "economy"}
)

func stems(text string) (found []string) {
	for word := range strings.FieldsSeq(pattern.Folded(strings.ReplaceAll(text, "-", " "))) {
		if !slices.Contains(idle, word) {
			env := snowballstem.NewEnv(cmp.Or(longer[word], strings.TrimSuffix(word, "'s")))
			english.Stem(env)
			found = append(found, env.Current())
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func shared(wanted []string, among ...[]string) (count int) {
	for _, word := range wanted {
		if slices.ContainsFunc(among, func(words []string) bool { return slices.Contains(words, word) }) {
			count++
		}
	}
	return count
}

func those(entries []entry, fits func(entry) bool) (kept []entry) {
	for _, e := range entries {
		if fits(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

func from(entries []entry, source string) []entry {
	wanted := stems(source)
	return those(entries, func(e entry) bool { return shared(wanted, e.source) == len(wanted) })
}

// about keeps a source's stories, if the topic names one, and else those with most of its words.
func about(entries []entry, topic string) []entry {
	if ofSource := from(entries, topic); len(ofSource) > 0 {
		return ofSource
	}
	wanted := stems(topic)
	if shared(wanted, broad) == len(wanted) {
		return entries
	}
	for need := len(wanted); 2*need > len(wanted); need-- {
		found := those(entries, func(e entry) bool { return shared(wanted, e.words, e.source) >= need })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

const stillNews = 48 * time.Hour

// frontPage takes the feeds' recent stories in turns, so that a busy feed crowds out no other.
// Older stories follow, and a title comes only once.
func frontPage(entries []entry, now time.Time) []entry {
	var page []entry
	turn, taken, seen := map[string]int{}, map[string]int{}, map[string]bool{}
	for _, e := range entries {
		title := strings.ToLower(e.Title)
		if seen[title] {
			continue
		}
		seen[title], turn[e.ID] = true, taken[e.feed]
		if !e.Published.IsZero() && now.Sub(e.Published) > stillNews {
			turn[e.ID] = len(entries)
		}
		taken[e.feed]++
		page = append(page, e)
	}
	slices.SortStableFunc(page, func(a, b entry) int { return cmp.Compare(turn[a.ID], turn[b.ID]) })
	return page
}
