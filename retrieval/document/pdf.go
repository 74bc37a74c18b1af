package document

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const pdfMemory = 768 << 20

// pdfEngine is PDFium in a WebAssembly sandbox: no files, no network, bounded memory, and
// it can be stopped in the middle of a call.
type pdfEngine struct {
	pool  pdfium.Pool
	cache wazero.CompilationCache
}

func (e *pdfEngine) start(folder string) (err error) {
	if e.pool != nil {
		return nil
	}
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithCloseOnContextDone(true).
		WithMemoryLimitPages(pdfMemory >> 16)
	if folder != "" {
		if e.cache, err = wazero.NewCompilationCacheWithDir(folder); err == nil {
			config = config.WithCompilationCache(e.cache)
		}
	}
	e.pool, err = webassembly.Init(webassembly.Config{MaxTotal: -1, RuntimeConfig: config,
		FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard})
	return err
}

// Close frees the PDF engine. The Parser can still be used, and starts it again.
func (p *Parser) Close() {
	if p.pdf.pool != nil {
		_ = p.pdf.pool.Close()
	}
	if p.pdf.cache != nil {
		_ = p.pdf.cache.Close(context.Background())
	}
	p.pdf = pdfEngine{}
}

func (p *Parser) readPDF(ctx context.Context, data []byte, out *builder) error {
	if err := p.pdf.start(p.Cache); err != nil {
		return fmt.Errorf("cannot start the PDF reader: %w", err)
	}
	engine, err := p.pdf.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return fmt.Errorf("cannot start the PDF reader: %w", err)
	}
	defer func() { _ = engine.Kill() }() // each file has its own instance, so nothing needs closing
	var file references.FPDF_DOCUMENT
	var pages, blank int
	if err := p.within(ctx, func() (err error) {
		file, pages, err = openPDF(engine, data, out)
		return err
	}); err != nil {
		return err
	}
	for out.page = 1; out.page <= pages && out.size <= mostText; out.page++ {
		if err := p.wait(ctx); err != nil {
			return err
		}
		before := out.size
		if err := p.readPage(ctx, pdfPage{engine: engine, file: file, number: out.page}, out); err != nil {
			return err
		}
		if out.size == before {
			blank++
		}
	}
	switch {
	case blank == pages && !out.AwaitsOCR:
		return fmt.Errorf("%w, even when read as a scan", ErrEmpty)
	case blank > 0 && out.AwaitsOCR:
		out.note("%d of its %d pages have no text; if they are scans, %s", blank, pages, installOCR())
	case blank > 0:
		out.note("%d of its %d pages have no text", blank, pages)
	}
	return nil
}

// readPage reads a page's text and its filled fields, or else recognises the words in its picture.
func (p *Parser) readPage(ctx context.Context, page pdfPage, out *builder) error {
	var text string
	var fields []string
	var scanned bool
	if err := p.within(ctx, func() (err error) {
		if text, err = page.text(); err != nil {
			return damaged(fmt.Errorf("page %d cannot be read", page.number))
		}
		fields = page.fields()
		scanned = len(fields) == 0 && page.looksScanned(text)
		return nil
	}); err != nil {
		return err
	}
	if scanned && CheckOCR() != nil {
		out.AwaitsOCR = true
	} else if scanned {
		recognised, err := p.recognisePage(ctx, page)
		if err != nil {
			return err
		}
		// A scanner's stamp may be all the text that a page has. It is in the picture too.
		if len(recognised) > 2*len(strings.TrimSpace(text)) {
			out.recognised(recognised)
			return nil
		}
	}
	out.paragraphs(pdfParagraphs(text))
	for _, field := range fields {
		out.paragraph(field)
	}
	return nil
}

func (p *Parser) recognisePage(ctx context.Context, page pdfPage) (string, error) {
	var picture []byte
	if err := p.within(ctx, func() (err error) {
		picture, err = page.picture()
		return err
	}); err != nil {
		return "", err
	}
	pages, err := p.recognise(ctx, picture)
	return strings.Join(pages, "\n\n"), err
}

func openPDF(engine pdfium.Pdfium, data []byte, out *builder) (references.FPDF_DOCUMENT, int, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return "", 0, errLocked
	} else if err != nil {
		return "", 0, damaged(errors.New("not a readable PDF"))
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return "", 0, damaged(err)
	}
	if count.PageCount > mostPages {
		return "", 0, fmt.Errorf("it has more than %d pages; split it into smaller files", mostPages)
	}
	property := func(tag string) string {
		request := &requests.FPDF_GetMetaText{Document: opened.Document, Tag: tag}
		if found, err := engine.FPDF_GetMetaText(request); err == nil {
			return strings.ToValidUTF8(found.Value, "")
		}
		return ""
	}
	out.Title = property("Title")
	if created := strings.TrimPrefix(property("CreationDate"), "D:"); len(created) >= 8 {
		out.stated, _ = time.ParseInLocation("20060102", created[:8], time.Local) // zero if malformed
	}
	return opened.Document, count.PageCount, nil
}

// PDFium marks a hyphen that only breaks a word. Where a font names no characters, TeX's
// ligatures come through as their places in its T1 encoding.
var pdfMarks = strings.NewReplacer("\r\n", "\n", "\x02", "", "\ufffe", "", "\u00ad", "",
	"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl",
	"\x1b", "ff", "\x1c", "fi", "\x1d", "fl", "\x1e", "ffi", "\x1f", "ffl")

var sentenceEnd = regexp.MustCompile(`[.!?:]["”’)]?\s*$`)

// pdfParagraphs puts a blank line after each line that ends a sentence short of the margin.
func pdfParagraphs(text string) string {
	lines := strings.Split(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, pdfMarks.Replace(text)), "\n")
	widths := make([]int, len(lines))
	for i, line := range lines {
		widths[i] = len(line)
	}
	slices.Sort(widths)
	margin := widths[len(widths)*2/3]
	for i, line := range lines {
		if len(line) < margin*9/10 && sentenceEnd.MatchString(line) {
			lines[i] += "\n"
		}
	}
	return strings.Join(lines, "\n")
}
