// Package tables keeps the tables of documents as cells, and answers questions about them with
// fixed queries. No model computes anything: one only says whether two words mean the same.
package tables

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"max/audit"
)

// Kind is what a column holds.
type Kind string

// The kinds.
const (
	Text   Kind = "text" // also digits that name something, such as a year or an invoice
	Number Kind = "number"
	Date   Kind = "date"
)

// Column is a column of a table.
type Column struct {
	Name string `json:"name"` // both rows of a two-row header
	Kind Kind   `json:"kind"`
	Unit string `json:"unit,omitempty"` // a currency's sign or code, %, or as written: kg
	// Doubt says how the cells were read, if they could be read in two ways.
	Doubt string `json:"doubt,omitempty"`
	// Ledger means that most numbers are negative, so that those are money spent and the rest received.
	Ledger bool `json:"ledger,omitempty"`
	// NewestFirst means that the dates run backward.
	NewestFirst bool `json:"newest_first,omitempty"`

	// Values are the distinct cells of a Text column, unless they are too many or too long.
	Values []string `json:"-"`
	// Months are those in which a Date column has a row, as YYYY-MM, in order.
	Months []string `json:"-"`
}

// Table is an entry of the catalogue. It never changes.
type Table struct {
	ID      int64    `json:"-"`
	Path    string   `json:"path"`
	Page    int      `json:"page"`              // from 1; 0 in a format without pages
	Title   string   `json:"title,omitempty"`   // its own, or else its document's
	Section string   `json:"section,omitempty"` // its sheet, or the heading above it
	Columns []Column `json:"columns"`
	Rows    int      `json:"rows"` // without totals

	document, revision int64
	words              *vocabulary
}

// Embedder makes unit vectors.
type Embedder interface {
	Embed(texts ...string) ([][]float32, error)
}

// Config is what a Store is handed. Every field may be left out.
type Config struct {
	// Embedder finds near synonyms. Without it words match by their stems alone.
	Embedder Embedder
	// Current reports whether a document's file is still as it was read. Ask uses no other.
	Current func(document int64) bool
}

// Store is safe for concurrent use, and never waits for reading.
type Store struct {
	log     *audit.Log
	config  Config
	vectors *lru.Cache[string, []float32] // by word

	mu        sync.Mutex
	catalogue map[int64]*Table
}

// Open costs nothing: the catalogue loads at first use.
func Open(log *audit.Log, config Config) *Store {
	const rememberedWords = 2000
	vectors, _ := lru.New[string, []float32](rememberedWords) // it fails only for a size below one
	return &Store{log: log, config: config, vectors: vectors}
}
