package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
)

// shell stands in for the desktop: events go to the one open page, and the test answers dialogs.
type shell struct {
	quit    func()
	emitted chan []byte
	chosen  atomic.Value // the path that a dialog returns
}

func (s *shell) Emit(name string, data any) {
	encoded, _ := json.Marshal(data)
	select {
	case s.emitted <- fmt.Appendf(nil, "event: %s\ndata: %s\n\n", name, encoded):
	default:
	}
}

func (s *shell) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for http.NewResponseController(w).Flush() == nil {
		select {
		case event := <-s.emitted:
			_, _ = w.Write(event)
		case <-r.Context().Done():
			return
		}
	}
}

func (s *shell) ChooseFolder(string) (string, error) {
	path, _ := s.chosen.Load().(string)
	return path, nil
}

func (s *shell) ChooseFiles(title string) ([]string, error) {
	path, err := s.ChooseFolder(title)
	return []string{path}, err
}

func (s *shell) SaveAs(title, _ string) (string, error) { return s.ChooseFolder(title) }
func (s *shell) Compact(bool)                           {}
func (s *shell) Quit()                                  { s.quit() }
