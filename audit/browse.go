package audit

import (
	"context"
	"regexp"
	"strings"
)

// Search selects rows by what they hold. Its zero fields select all.
type Search struct {
	Filter
	From    int64  // only rows from this number on
	Text    string // each of its words stands in What or Why, in any case and order
	Holds   string // the first field of Data
	Changes bool   // only rows with undo data
}

// Browse returns the selected rows, newest first.
func (l *Log) Browse(ctx context.Context, s Search) (rows []Row, err error) {
	conditions, args := []string{"seq >= ?"}, []any{s.From}
	where := func(wanted bool, condition string, values ...any) {
		if wanted {
			conditions, args = append(conditions, condition), append(args, values...)
		}
	}
	where(s.Before > 0, "seq < ?", s.Before)
	where(s.Actor != "", "starts_with(actor, ?)", s.Actor)
	where(s.Action != "", "starts_with(action, ?)", s.Action)
	where(s.Changes, "undo <> ''")
	// Quotes inside JSON strings are escaped, so no text of a person's can look like this.
	where(s.Holds != "", "contains(body, ?)", `,"data":{"`+s.Holds+`":`)
	const whatAndWhy = `array_to_string(try(json_extract_string(body, ['$.what', '$.why'])), chr(10))`
	for _, pattern := range wordPatterns(s.Text) {
		where(true, `regexp_matches(`+whatAndWhy+`, ?, 'i')`, pattern)
	}
	tail := "WHERE " + strings.Join(conditions, " AND ") + " ORDER BY seq DESC"
	if s.Last > 0 {
		tail, args = tail+" LIMIT ?", append(args, s.Last)
	}
	err = l.Read(ctx, func(q Querier) error {
		return links(q, tail, args, func(k *link) error {
			rows = append(rows, k.row())
			return nil
		})
	})
	return rows, err
}

var searchWord = regexp.MustCompile(`\d+|[\pL\pM]+`)

// wordPatterns lets a word be part of a longer one, or lack its plural ending. A number must stand
// whole. Text with no word in it is looked for as it is.
func wordPatterns(text string) (patterns []string) {
	const mostWords, shortestPlural = 20, 4
	for _, word := range searchWord.FindAllString(strings.ToLower(text), mostWords) {
		if strings.ContainsAny(word, "0123456789") {
			word = `(^|\D)` + word + `(\D|$)`
		} else if len(word) >= shortestPlural {
			word = strings.TrimSuffix(word, "s")
		}
		patterns = append(patterns, word)
	}
	if patterns == nil && text != "" {
		return []string{regexp.QuoteMeta(text)}
	}
	return patterns
}

// Undone is the set of rows whose change is reversed now.
func (l *Log) Undone(ctx context.Context) (undone map[int64]bool, err error) {
	err = l.Read(ctx, func(q Querier) error {
		undone, err = undoneRows(q)
		return err
	})
	return undone, err
}
