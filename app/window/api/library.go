package api

import (
	"slices"
	"strings"

	"max/retrieval"
	"max/tiers/turn"
)

// Library is what MAX has read, with at most a page of its documents.
type Library struct {
	Status    retrieval.Status     `json:"status"`
	Sources   []retrieval.Source   `json:"sources"`
	Documents []retrieval.Document `json:"documents"`
	Matching  int                  `json:"matching"`
}

// Library lists up to count documents whose path contains the text, those that failed first.
func (a *API) Library(text string, count int) (Library, error) {
	documents, err := a.core.Library.Documents(a.ctx)
	var unread, read []retrieval.Document
	for _, d := range documents {
		switch {
		case !strings.Contains(strings.ToLower(d.Path), strings.ToLower(text)):
		case d.Outcome == retrieval.Failed:
			unread = append(unread, d)
		default:
			read = append(read, d)
		}
	}
	documents = slices.Concat(unread, read)
	return Library{
		Status:    a.core.Library.Status(),
		Sources:   a.core.Library.Sources(),
		Documents: documents[:min(len(documents), max(count, 0))],
		Matching:  len(documents),
	}, err
}

// ChoosePaths asks for files, or for one folder.
func (a *API) ChoosePaths(folder bool) ([]string, error) {
	if !folder {
		return a.shell.ChooseFiles("Choose files for MAX to read")
	}
	path, err := a.shell.ChooseFolder("Choose a folder for MAX to read and follow")
	if path == "" {
		return nil, err
	}
	return []string{path}, err
}

// Passages searches the documents.
func (a *API) Passages(query string, count int) ([]retrieval.Hit, error) {
	return a.core.Library.Search(a.ctx, query, count)
}

// Passage returns the text around a citation, which is empty if no document holds it now.
func (a *API) Passage(source turn.Source) (retrieval.Passage, error) {
	return a.core.Library.Around(a.ctx, source.Path, source.Page, source.Quote)
}
