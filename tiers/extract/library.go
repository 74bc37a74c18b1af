package extract

import (
	"context"
	"slices"

	"max/retrieval"
)

const (
	mostHits      = 16
	mostTopicHits = 4
	// longestWhole is the most passages of a file that is looked through whole.
	longestWhole = 60
)

// FromLibrary answers from the passages that a search finds, and from others that are kept elsewhere.
// The answer is nil if they hold none. concerned says that the question is about a file all the same.
func (r Reader) FromLibrary(
	ctx context.Context, library *retrieval.Library, query Query, others ...Passage,
) (answer *Answer, concerned bool, err error) {
	passages, err := search(ctx, library, query)
	if err != nil {
		return nil, false, err
	}
	if others, err = library.Unforgotten(ctx, others); err != nil {
		return nil, false, err
	}
	passages = append(passages, others...)
	query.Whole = wholeFrom(ctx, library)
	work := r.begin(ctx, query, passages)
	work.Nearest = query.Nearest || query.General && work.namesAFilesSubject()
	if answer = work.answer(); answer != nil {
		answer.Name += Apart(answer.Quotes[0].Path, Paths(ctx, library))
	}
	return answer, work.concernsAFile(), nil
}

func wholeFrom(ctx context.Context, library *retrieval.Library) func(path string) []Passage {
	return func(path string) []Passage {
		if library.Length(path) > longestWhole {
			return nil
		}
		all, _ := library.Passages(ctx, path) // without them, those that were found must do
		return all
	}
}

// Paths lists the files that have been read, or none if that fails.
func Paths(ctx context.Context, library *retrieval.Library) (paths []string) {
	documents, _ := library.Documents(ctx)
	for _, d := range documents {
		if d.Passages > 0 {
			paths = append(paths, d.Path)
		}
	}
	return paths
}

// search gives the best hits, and then the best of the file that was last spoken of.
func search(ctx context.Context, library *retrieval.Library, query Query) (passages []Passage, err error) {
	question := plainly(query.Question)
	hits, err := library.Search(ctx, question, mostHits)
	found := slices.ContainsFunc(hits, func(h retrieval.Hit) bool { return h.Path == query.Topic })
	if err == nil && query.Topic != "" && (!found || library.Length(query.Topic) > longestWhole) {
		var more []retrieval.Hit
		more, err = library.Search(ctx, question+" "+fileName(query.Topic), 3*mostHits)
		more = slices.DeleteFunc(more, func(h retrieval.Hit) bool { return h.Path != query.Topic })
		hits = append(hits, more[:min(len(more), mostTopicHits)]...)
	}
	for _, h := range hits {
		if !slices.ContainsFunc(passages, func(p Passage) bool { return p.ID == h.ID }) {
			passages = append(passages, h.Passage)
		}
	}
	return passages, err
}
