// Package files has the actions on the documents that MAX reads.
package files

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"max/internal/phrase"
	"max/retrieval"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

type files struct{ library *retrieval.Library }

// New declares the actions. Only a person chooses what is read.
func New(library *retrieval.Library) skill.Skill {
	f := files{library}
	spec := func(name, description string) actions.Spec {
		return actions.Spec{Name: name, Description: description, Risk: actions.Change, PersonOnly: true}
	}
	list := actions.Spec{Name: "files.list", Description: "List the files that have been read.", Risk: actions.Read}
	readList := func(in understanding.Input) *understanding.Reading { return in.Call(actions.None{}) }
	grammar := understanding.Grammar{
		Data:    data,
		Readers: map[string]understanding.Reader{list.Name: readList},
		Closed:  []string{list.Name},
	}
	return skill.Skill{Grammar: grammar, Actions: []*actions.Action{
		actions.Define(list, f.list),
		actions.Define(spec("files.watch", "Read files and folders in the background, and follow them."), f.watch),
		actions.Define(spec("files.remove", "Take a file or folder out of memory. It stays on the disk."), f.remove),
		actions.Define(spec("files.rebuild", "Make the search indexes anew."), f.rebuild),
	}}
}

type watchArgs struct {
	Paths []string `json:"paths" jsonschema:"absolute paths"`
}

// Watched is what came of asking for paths to be read.
type Watched struct {
	Followed int                `json:"followed"`
	Refused  []retrieval.Result `json:"refused"`
}

// Reply implements actions.Result.
func (w Watched) Reply(time.Time) actions.Reply {
	sentences := []string{fmt.Sprintf("I'm following %s.", phrase.Count(w.Followed, "more path"))}
	for _, refused := range w.Refused {
		sentences = append(sentences, fmt.Sprintf("Not %s: %s.", refused.Path, refused.Reason))
	}
	return actions.Reply{Text: strings.Join(sentences, " ")}
}

func (f files) watch(c actions.Context, args watchArgs) (*actions.Outcome[Watched], error) {
	if len(args.Paths) == 0 {
		return nil, actions.Refuse(actions.Invalid, "No file or folder was given.")
	}
	if err := absolute(args.Paths...); err != nil {
		return nil, err
	}
	return actions.Task(func(context.Context) (Watched, error) {
		refused := []retrieval.Result{}
		err := f.library.Watch(c.Actor, args.Paths, func(r retrieval.Result) { refused = append(refused, r) })
		return Watched{Followed: len(args.Paths) - len(refused), Refused: refused}, err
	}), nil
}

type removeArgs struct {
	Path string `json:"path" jsonschema:"an absolute path"`
}

// Removed is a path that MAX no longer reads, with how many files that took out of memory.
type Removed struct {
	Path    string `json:"path"`
	Removed int    `json:"removed"`
}

// Reply implements actions.Result.
func (r Removed) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: fmt.Sprintf("Removed %s. Files taken out of memory: %d.", r.Path, r.Removed)}
}

func (f files) remove(c actions.Context, args removeArgs) (*actions.Outcome[Removed], error) {
	if err := absolute(args.Path); err != nil {
		return nil, err
	}
	return actions.Task(func(ctx context.Context) (Removed, error) {
		count, err := f.library.Remove(ctx, c.Actor, args.Path)
		return Removed{Path: args.Path, Removed: count}, err
	}), nil
}

func (f files) rebuild(c actions.Context, _ actions.None) (*actions.Outcome[actions.Message], error) {
	return actions.Task(func(ctx context.Context) (actions.Message, error) {
		return actions.Message{Text: "The search indexes are made anew."}, f.library.Rebuild(ctx, c.Actor)
	}), nil
}

// absolute refuses other paths, because MAX's working folder is not the caller's.
func absolute(paths ...string) error {
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			return actions.Refuse(actions.Invalid, "%s is not a full path.", cmp.Or(path, "An empty text"))
		}
	}
	return nil
}
