package lookup

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"max/internal/reader"
	"max/retrieval/document"
	"max/tiers/extract"
	"max/tiers/skills/memory/english"
	"max/tiers/turn"
)

// read finds the few words of the articles that answer, with the models that read the person's files.
// It is nil if none do.
func (q question) read(ctx context.Context, articles []*article, now time.Time) *Answer {
	c := takeCensus(q.Words, articles)
	if q.Asks != english.YesNo {
		if answer, err := q.marked(ctx, c); err == nil || ctx.Err() != nil {
			return answer
		}
	}
	return q.quoted(ctx, c.best(), now)
}

// marked gives the words that the reading model is surest of.
func (q question) marked(ctx context.Context, c census) (*Answer, error) {
	marks, err := q.marks(ctx, c)
	m := surest(marks)
	if m == nil {
		return nil, err
	}
	text := "Probably " + strings.TrimRight(m.words, ".") + ", going by " + m.article.said() + "."
	return m.cite(text, m.words, m.quote), nil
}

// writtenLike gives the question the capitals that its names have in a text. The reading model needs them.
func (q question) writtenLike(text string) string {
	told, written := english.Split(text), []byte(q.Text)
	for _, w := range content(q.Words) {
		if first := written[w.Start]; isNameIn(told, w) && first < utf8.RuneSelf {
			written[w.Start] = byte(unicode.ToUpper(rune(first)))
		}
	}
	return strings.TrimRight(english.Sentence(string(written)), ".?!") + "?"
}

// isNameIn reports whether a text has a word, and never without a capital.
func isNameIn(told english.Words, w english.Word) bool {
	same := told.Without(func(other english.Word) bool { return other.Low != w.Low || other.Start == 0 })
	return len(same) > 0 && !same.Any(func(other english.Word) bool { return !other.Capital })
}

// mayBeAnsweredBy is false for words that only repeat the question, or are not of the kind asked for.
func (q question) mayBeAnsweredBy(answer string) bool {
	words, asked := english.Split(answer), q.Words.Terms()
	adds := words.Any(func(w english.Word) bool { return w.Term != "" && !slices.Contains(asked, w.Term) })
	choice := q.Words.Any(func(w english.Word) bool { return w.Low == "or" })
	switch {
	case len(words) == 0, !adds && !choice:
		return false
	case q.Asks == english.Time, q.Asks == english.Number:
		return words.Offers(q.Asks) || words.Any(english.Word.Numeric)
	}
	return true
}

var quotationMarks = strings.NewReplacer(`"`, "", "“", "", "”", "")

// unwrapped drops quotation marks, and a bracket whose partner is outside the words.
func unwrapped(words string) string {
	if strings.Count(words, "(") != strings.Count(words, ")") || strings.HasPrefix(words, "(") {
		words, _, _ = strings.Cut(strings.Trim(words, "()"), " (")
	}
	return strings.Trim(quotationMarks.Replace(words), ",;: ")
}

func (p passage) sentencesAround(span reader.Span) string {
	text := p.text()
	around := slices.DeleteFunc(document.Spans(text), func(s document.Span) bool {
		return s.End <= span.Start || s.Start >= span.End
	})
	if len(around) == 0 {
		return text
	}
	return text[around[0].Start:around[len(around)-1].End]
}

// quoted gives a whole sentence: for a yes or a no, or while the models are missing.
func (q question) quoted(ctx context.Context, best []passage, now time.Time) *Answer {
	passages := make([]extract.Passage, len(best))
	for i, p := range best {
		// The reader takes a path for a file's, and its name for a hint at the subject.
		path := strings.ReplaceAll(p.article.Title, "/", " ") + ".html"
		passages[i] = extract.Passage{
			ID: int64(i), Path: path, Title: p.article.Title, Heading: p.heading(), Text: p.text(),
		}
	}
	found := extract.Reader{}.Answer(ctx, extract.Query{Question: q.Text, General: true}, passages)
	if found == nil || ctx.Err() != nil {
		return nil
	}
	quote := found.Quotes[0]
	p := best[quote.Passage]
	found.Name, found.Earlier = p.article.said(), ""
	return p.cite(found.Say(now), found.Words, quote.Quote)
}

func (p passage) cite(text, words, quote string) *Answer {
	answer := p.article.cite(text, p.heading(), p.whole(), quote)
	answer.Citation.Words, answer.Citation.Certainty = words, turn.Likely
	answer.Citation.Next = place{p.paragraph, max(strings.Index(p.whole(), quote), 0)}
	return answer
}
