package memory

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"max/audit"
	"max/tiers/skills/memory/english"
	"max/tiers/skills/memory/match"
)

// mark is what gives a fact away in other words than its own: its value beside its subject.
type mark struct {
	subject, value english.Words
	secret         string // a value that gives it away alone, such as a code
	code           bool   // the value is a number or a password of three characters or more
	own            bool   // it is said of the person, so a text must speak of them too
}

func markOf(e *match.Entry) mark {
	s := e.Said
	m := mark{subject: content(s.Subject), value: content(s.Value), own: s.Self()}
	switch {
	case e.Question != "":
		m.subject, m.value = content(english.Split(e.Question)), content(s.Words)
	case len(m.value) == 0:
		m.value = content(s.Words)
	case len(m.subject) == 0: // "I live in Oslo" is given away by "live"
		m.subject = content(filter(s.Words, func(w english.Word) bool { return w.Verb }))
	}
	value := s.Value.In(s.Text)
	rare := len(value) >= 4 && english.KindOf(s.Value) != english.Time && !english.Known(s.Value.Key())
	m.code = len(value) >= 3 && s.Subject.Has("slot") && (s.Value.Offers(english.Number) || s.Subject.Has("private"))
	if rare && m.code {
		m.secret = strings.ToLower(value)
	}
	return m
}

func content(ws english.Words) english.Words {
	return slices.DeleteFunc(slices.Clone(ws), func(w english.Word) bool { return w.Term == "" })
}

// shares returns how much of the subject and of the value a text holds.
func (m mark) shares(text string) (subject, value float64) {
	// Splitting every audit row would take seconds; few of them have any of the value's letters.
	low := strings.ToLower(text)
	if !slices.ContainsFunc(m.value, func(w english.Word) bool {
		first, _, _ := strings.Cut(w.Low, "_")
		return strings.Contains(low, first) || strings.Contains(low, w.Term)
	}) {
		return 0, 0
	}
	terms := english.Split(text).Terms()
	share := func(ws english.Words, same func(a, b string) bool) float64 {
		held := slices.DeleteFunc(slices.Clone(ws), func(w english.Word) bool {
			return !slices.ContainsFunc(terms, func(term string) bool { return same(w.Term, term) })
		})
		if len(ws) == 0 {
			return 1
		}
		return float64(len(held)) / float64(len(ws))
	}
	return share(m.subject, english.Same), share(m.value, func(a, b string) bool { return a == b })
}

// statedIn reports whether a text says all that the fact does. It decides what else is offered for forgetting.
func (m mark) statedIn(text string) bool {
	subject, value := m.shares(text)
	return len(m.subject) > 0 && subject == 1 && value == 1
}

// codeIn reports whether a text holds the fact's code. Such a text is offered for deleting, so a short
// or commonplace code counts only beside its subject.
func (m mark) codeIn(text string) bool {
	if !m.code {
		return false
	}
	subject, value := m.shares(text)
	alone := m.secret != "" && strings.Contains(strings.ToLower(text), m.secret)
	return value == 1 && (alone || subject >= 0.5)
}

var thePerson = regexp.MustCompile(`(?i)\b(?:i|im|ive|me|my|we|our|you|your)\b`)

// tracedIn reports whether a text gives the fact away. It errs on the side of erasing.
func (m mark) tracedIn(text string) bool {
	subject, value := m.shares(text)
	if m.own && value > 0 && !thePerson.MatchString(text) {
		return false
	}
	hasSecret := m.secret != "" && value == 1 && strings.Contains(strings.ToLower(text), m.secret)
	return hasSecret || subject >= 0.5 && value >= 0.66
}

// erase removes facts, sentences and notes from all that MAX keeps, with the given audit rows besides.
func (v *view) erase(tx *audit.Tx, lost loss, rows []int64) error {
	ids := idsOf(lost.entries)
	var marks []mark
	for _, e := range lost.entries {
		marks, rows = append(marks, markOf(e)), append(rows, e.Source.Seq)
	}
	for _, q := range lost.quotes {
		marks = append(marks, markOf(match.EntryOf(q.Quote)), mark{value: content(english.Split(q.Quote))})
		if err := v.config.Library.Suppress(tx, q.Passage, q.Quote); err != nil {
			return err
		}
	}
	for _, k := range lost.kept {
		ids = append(ids, k.Ref.ID) // its rows name it
		if err := tx.WithoutUndo(func() error { return k.Remove(tx) }); err != nil {
			return err
		}
	}
	traced := func(text string) bool {
		return slices.ContainsFunc(marks, func(m mark) bool { return m.tracedIn(text) })
	}
	// A fact that stays may share the words, as "my son likes sailing" does with "I like sailing".
	var kept []string
	for _, e := range v.ix.Entries {
		if !slices.Contains(ids, e.ID) && traced(e.Statement) {
			kept = append(kept, strings.ToLower(e.Statement), "", strings.ToLower(Wording(e.Fact)), "")
		}
	}
	withoutKept := strings.NewReplacer(kept...)
	matches := func(text string) bool {
		named := slices.ContainsFunc(ids, func(id string) bool { return strings.Contains(text, id) })
		return named || traced(withoutKept.Replace(strings.ToLower(text)))
	}
	for _, r := range verdicts.All(tx) {
		if matches(strings.Join([]string{r.ID, r.Fact, r.Question, r.Quote}, "\n")) {
			ids = append(ids, r.ID) // its rows name it
			if err := verdicts.Delete(tx, r.ID); err != nil {
				return err
			}
		}
	}
	for _, forget := range v.config.Forgetters {
		if err := forget(tx, matches); err != nil {
			return err
		}
	}
	quoting, err := rowsThatHold(tx, matches)
	if err != nil {
		return err
	}
	if err := v.store.Delete(tx, idsOf(lost.entries)...); err != nil {
		return err
	}
	return tx.Erase(append(rows, quoting...)...)
}

// rowsThatHold finds the audit rows whose text or undo data matches, and those that undid one.
func rowsThatHold(tx *audit.Tx, matches func(string) bool) (rows []int64, err error) {
	var seq, undoes int64
	var body, undo string
	found := map[int64]bool{}
	const query = `SELECT seq, undoes, body, undo FROM audit_text JOIN audit_rows USING (seq) ORDER BY seq`
	err = audit.Each(tx, query, nil, []any{&seq, &undoes, &body, &undo}, func() error {
		var text strings.Builder
		for _, encoded := range []string{body, undo} {
			var value any
			if json.Unmarshal([]byte(encoded), &value) == nil {
				writeStrings(&text, value)
			}
		}
		if found[undoes] || matches(text.String()) {
			rows, found[seq] = append(rows, seq), true
		}
		return nil
	})
	return rows, err
}

// writeStrings writes the strings in a JSON value, and not its field names or numbers.
func writeStrings(to *strings.Builder, value any) {
	switch v := value.(type) {
	case string:
		to.WriteString(v + "\n")
	case []any:
		for _, item := range v {
			writeStrings(to, item)
		}
	case map[string]any:
		for _, item := range v {
			writeStrings(to, item)
		}
	}
}
