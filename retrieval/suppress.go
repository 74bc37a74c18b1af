package retrieval

import (
	"context"
	"crypto/sha256"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"max/audit"
	"max/retrieval/document"
	"max/retrieval/tables"
)

// A forgotten sentence of this many words is recognised even inside another.
const tellingLength = 4

// Suppress forgets the sentences of a passage that quote touches, or all of them if it does not
// hold quote. They leave every document and index, and stay out when a file is read again. What
// else the passages say is kept under new ids. The commit cannot be undone.
func (l *Library) Suppress(tx *audit.Tx, passage int64, quote string) error {
	forgotten, err := loadCensor(tx)
	if err != nil {
		return err
	}
	found, err := selectPassages(tx, "id = ?", passage)
	if err != nil {
		return err
	}
	l.staleAt.Store(tx.Seq) // before the file goes, so that it is not saved again as it was
	if err := errors.Join(l.discardIndexFile(), tx.Erase()); err != nil {
		return err
	}
	text := quote // the passage may be gone, and its words come back
	if len(found) > 0 {
		text = found[0].Text
	}
	start, end := 0, len(text)
	if at := strings.Index(text, quote); at >= 0 && quote != "" {
		start, end = at, at+len(quote)
	}
	var rows [][]driver.Value
	var clues []string
	for _, s := range document.Spans(text) {
		words := wordsOf(text[s.Start:s.End])
		if s.End <= start || s.Start >= end || len(words) == 0 {
			continue
		}
		if sum := forgotten.sum(words); !forgotten.sums[sum] {
			forgotten.add(len(words), sum)
			rows = append(rows, []driver.Value{int64(len(words)), sum[:]})
			clues = append(clues, slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) }))
		}
	}
	if len(rows) == 0 {
		return nil
	}
	if err := tx.Append("suppressed", rows); err != nil {
		return err
	}
	return forgotten.sweep(tx, "(?i)"+strings.Join(clues, "|"))
}

// Unforgotten takes the forgotten sentences out of passages that are kept elsewhere, such as mail.
func (l *Library) Unforgotten(ctx context.Context, passages []Passage) (kept []Passage, err error) {
	if len(passages) == 0 {
		return nil, nil
	}
	err = l.log.Read(ctx, func(q audit.Querier) error {
		forgotten, err := loadCensor(q)
		if err != nil {
			return err
		}
		for _, p := range passages {
			for _, p.Text = range forgotten.keep(p.Text) {
				kept = append(kept, p)
			}
		}
		return nil
	})
	return kept, err
}

// sweep rewrites the passages that hold forgotten words. It looks only at those that match clues.
func (c *censor) sweep(tx *audit.Tx, clues string) error {
	var retitled []int64 // their passages' vectors were made with the title
	var id int64
	var title string
	const titled = `SELECT id, title FROM documents WHERE regexp_matches(title, ?)`
	if err := audit.Each(tx, titled, []any{clues}, []any{&id, &title}, func() error {
		if c.name(title) != title {
			retitled = append(retitled, id)
		}
		return nil
	}); err != nil {
		return err
	}
	where := `regexp_matches(concat_ws(' ', heading, text, labelled), ?) OR ` + among("document", retitled)
	suspects, err := selectPassages(tx, where, clues)
	if err != nil {
		return err
	}
	var dead []int64
	var kept []stored
	for _, p := range suspects {
		pieces := c.pieces(p.Passage)
		if len(pieces) != 1 || pieces[0] != p.Passage || slices.Contains(retitled, p.document) {
			dead = append(dead, p.id)
			for _, piece := range pieces {
				kept = append(kept, stored{piece, newID(), p.document, p.ordinal})
			}
		}
	}
	script := fmt.Sprintf(`DELETE FROM passages WHERE %s;
		DELETE FROM vectors WHERE %s;
		UPDATE documents SET title = '' WHERE %s`,
		among("id", dead), among("passage", dead), among("id", retitled))
	if err := tx.Exec(script); err != nil {
		return err
	}
	return errors.Join(appendPassages(tx, kept), tables.Forget(tx, clues, c.holds))
}

// censor knows forgotten sentences by their hashes, whatever their case, spacing and punctuation.
type censor struct {
	salt    string
	sums    map[[sha256.Size]byte]bool
	lengths []int // of those that are telling
}

func loadCensor(q audit.Querier) (*censor, error) {
	c := &censor{sums: map[[sha256.Size]byte]bool{}}
	if err := q.QueryRow(`SELECT value FROM meta WHERE key = 'log_id'`).Scan(&c.salt); err != nil {
		return nil, err
	}
	var length int
	var sum []byte
	return c, audit.Each(q, `SELECT words, sha256 FROM suppressed`, nil, []any{&length, &sum}, func() error {
		c.add(length, [sha256.Size]byte(sum))
		return nil
	})
}

func (c *censor) add(length int, sum [sha256.Size]byte) {
	c.sums[sum] = true
	if length >= tellingLength && !slices.Contains(c.lengths, length) {
		c.lengths = append(c.lengths, length)
	}
}

func (c *censor) sum(words []string) [sha256.Size]byte {
	return sha256.Sum256([]byte(c.salt + " " + strings.Join(words, " ")))
}

// wordsOf is part of the stored format, as the hashes are of its result.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r)
	})
}

// keep returns the stretches of text between its forgotten sentences.
func (c *censor) keep(text string) []string {
	if len(c.sums) == 0 {
		return []string{text}
	}
	spans := document.Spans(text)
	struck := make([]bool, len(spans))
	var words []string
	var owners []int
	for i, s := range spans {
		own := wordsOf(text[s.Start:s.End])
		struck[i] = c.sums[c.sum(own)]
		words, owners = append(words, own...), append(owners, slices.Repeat([]int{i}, len(own))...)
	}
	for _, length := range c.lengths {
		for at := 0; at+length <= len(words); at++ {
			if c.sums[c.sum(words[at:at+length])] {
				for _, owner := range owners[at : at+length] {
					struck[owner] = true
				}
			}
		}
	}
	var kept []string
	start := 0
	for i, s := range spans {
		if struck[i] {
			kept, start = append(kept, strings.TrimSpace(text[start:s.Start])), s.End
		}
	}
	kept = append(kept, strings.TrimSpace(text[start:]))
	return slices.DeleteFunc(kept, func(part string) bool { return len(wordsOf(part)) == 0 })
}

// name returns a title or heading, or nothing if any of it was forgotten.
func (c *censor) name(text string) string {
	if !slices.Equal(c.keep(text), []string{text}) {
		return ""
	}
	return text
}

// holds reports whether any of a text was forgotten.
func (c *censor) holds(text string) bool {
	return len(c.sums) > 0 && hasWords(text) && c.name(text) == ""
}

func hasWords(text string) bool { return len(wordsOf(text)) > 0 }

// pieces is what is left of a passage. A row goes whole.
func (c *censor) pieces(p document.Passage) (pieces []document.Passage) {
	if p.Labelled != "" && c.name(p.Text) == "" {
		return nil
	}
	p.Heading, p.Labelled = c.name(p.Heading), c.name(p.Labelled)
	for _, p.Text = range c.keep(p.Text) {
		pieces = append(pieces, p)
	}
	return pieces
}
