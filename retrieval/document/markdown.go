package document

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	frontMatter = regexp.MustCompile(`(?s)^\s*(?:---[ \t]*\n([\w-]+:.*?)\n---|\+\+\+\n(.*?)\n\+\+\+)[ \t]*(?:\n|$)`)
	frontField  = regexp.MustCompile(`(?mi)^(title|date|created)\s*[:=][ \t]*["']?(.*?)["']?[ \t]*$`)
	deepMarks   = regexp.MustCompile(fmt.Sprintf(`(?m)^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){%d}`, deepest+1))
	// Code comes first, as marks in it mean nothing.
	inlineMarks = regexp.MustCompile("(?s:```.*?```|~~~.*?~~~)|`[^`\n]+`|" +
		`~~[^~\s](?:\n?[^~\n])*~~|<(?:del|s|strike)>.*?</(?:del|s|strike)>|<sup>[^<]*</sup>`)
)

// readMarkdown parses only to find headings and tables. Passages are the file's own lines,
// markup and all, so that a quotation can be found in it. Only what is struck out or raised is changed.
func readMarkdown(data []byte, out *builder) error {
	source, err := decode(data)
	if err != nil {
		return err
	}
	if deepMarks.MatchString(source) {
		return errTooDeep
	}
	if front := frontMatter.FindStringSubmatch(source); front != nil {
		for _, field := range frontField.FindAllStringSubmatch(front[0], -1) {
			if strings.EqualFold(field[1], "title") {
				out.Title = field[2]
			} else {
				out.state(field[2])
			}
		}
		out.paragraph(front[1] + front[2])
		source, out.open = source[len(front[0]):], false
	}
	source = inlineMarks.ReplaceAllStringFunc(source, asShown)
	raw := []byte(source)
	withTables := util.Prioritized(extension.NewTableParagraphTransformer(), 0)
	root := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(withTables),
	).Parse(text.NewReader(raw))
	done := 0
	// take returns the whole lines around a range, after passing on the plain text before them.
	take := func(start, stop int) string {
		start = max(done, strings.LastIndexByte(source[:start], '\n')+1)
		out.paragraphs(source[done:start])
		rest, _, _ := strings.Cut(source[max(start, stop-1):], "\n")
		done = max(start, stop-1) + len(rest)
		return source[start:done]
	}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch lines := node.Lines(); {
		case node.Kind() == ast.KindHeading && lines.Len() > 0:
			written := take(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
			out.heading(string(lines.Value(raw)), written)
		case node.Kind() == tables.KindTable:
			out.table(markdownRows(node, raw, take))
		}
	}
	out.paragraphs(source[done:])
	return nil
}

func asShown(marked string) string {
	if raised, found := strings.CutPrefix(marked, "<sup>"); found {
		return superscript(strings.TrimSuffix(raised, "</sup>"))
	}
	if marked[0] == '`' || strings.HasPrefix(marked, "~~~") {
		return marked
	}
	return ""
}

func markdownRows(table ast.Node, source []byte, take func(start, stop int) string) (rows []row) {
	for line := table.FirstChild(); line != nil; line = line.NextSibling() {
		r := row{head: len(rows) == 0}
		for cell := line.FirstChild(); cell != nil; cell = cell.NextSibling() {
			r.cells = append(r.cells, strings.Trim(string(cell.Lines().Value(source)), "*_` "))
			if r.written == "" && cell.Lines().Len() > 0 {
				r.written = take(cell.Lines().At(0).Start, cell.Lines().At(0).Stop)
			}
		}
		rows = append(rows, r)
	}
	return rows
}
