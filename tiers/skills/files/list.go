package files

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"max/internal/phrase"
	"max/retrieval"
	"max/tiers/actions"
)

const (
	mostListed = 500
	mostSaid   = 5
)

// Listed is the files that have been read, the newest first.
type Listed struct {
	Paths  []string `json:"paths"` // at most 500
	Read   int      `json:"read"`
	Unread int      `json:"unread"` // skipped, or failed
	Left   int      `json:"left"`   // still to be read
}

// Reply implements actions.Result.
func (l Listed) Reply(time.Time) actions.Reply {
	var names []string
	for _, path := range l.Paths[:min(len(l.Paths), mostSaid)] {
		names = append(names, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	text := fmt.Sprintf("I've read %s: %s.", phrase.Count(l.Read, "file"), phrase.Join(names))
	switch {
	case l.Read == 0:
		text = "I haven't read any files yet. You can add some on the Memory page."
	case l.Read > mostSaid:
		const some = "I've read %d files. The newest are %s. The Memory page has them all."
		text = fmt.Sprintf(some, l.Read, phrase.Join(names))
	}
	if l.Unread > 0 {
		text += fmt.Sprintf(" I couldn't read %s.", phrase.Count(l.Unread, "file"))
	}
	if l.Left > 0 {
		text += fmt.Sprintf(" I have %d more to read.", l.Left)
	}
	return actions.Reply{Text: text}
}

func (f files) list(c actions.Context, _ actions.None) (*actions.Outcome[Listed], error) {
	documents, err := f.library.Documents(c)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(documents, func(a, b retrieval.Document) int {
		return cmp.Or(b.Date.Compare(a.Date), cmp.Compare(a.Path, b.Path))
	})
	listed := Listed{Paths: []string{}, Left: f.library.Status().FilesLeft}
	for _, d := range documents {
		if d.Outcome != retrieval.Read {
			listed.Unread++
		} else if listed.Read++; listed.Read <= mostListed {
			listed.Paths = append(listed.Paths, d.Path)
		}
	}
	return actions.Answer(listed), nil
}
