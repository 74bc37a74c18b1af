package document

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
)

type pdfPage struct {
	engine pdfium.Pdfium
	file   references.FPDF_DOCUMENT
	number int // from 1
}

func (p pdfPage) request() requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: p.file, Index: p.number - 1}}
}

var digitRun = regexp.MustCompile(`\d\d+`)

// text is the page's text, with digits that are raised at the end of a number kept apart from it.
func (p pdfPage) text() (string, error) {
	loaded, err := p.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.request()})
	if err != nil {
		return "", err
	}
	defer func() { _, _ = p.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	count, err := p.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil || count.Count <= 0 {
		return "", err
	}
	page, err := p.engine.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: count.Count})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	done, index := 0, 0
	for _, run := range digitRun.FindAllStringIndex(page.Text, -1) {
		index += utf8.RuneCountInString(page.Text[done:run[0]])
		digits := page.Text[run[0]:run[1]]
		level := len(digits)
		for level > 1 && p.raised(loaded.TextPage, index, index+level-1, digits[level-1]) {
			level--
		}
		text.WriteString(page.Text[done:run[0]] + digits[:level] + superscript(digits[level:]))
		done, index = run[1], index+len(digits)
	}
	return text.String() + page.Text[done:], nil
}

// raised reports whether the digit at index is smaller than the one at base, and stands well above its foot.
func (p pdfPage) raised(text references.FPDF_TEXTPAGE, base, index int, digit byte) bool {
	first, err := p.engine.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: text, Index: base})
	if err != nil {
		return false
	}
	box, err := p.engine.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: text, Index: index})
	if err != nil {
		return false
	}
	height, rise := first.Top-first.Bottom, box.Bottom-first.Bottom
	if rise < 0.3*height || rise > height || box.Top-box.Bottom > 0.85*height || box.Left <= first.Left {
		return false
	}
	// The engine's count of characters can differ from its text's.
	found, err := p.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: index})
	return err == nil && found.Unicode == uint(digit)
}

// fields gives each filled field of a form as "Name: value". They are no part of the page's text.
func (p pdfPage) fields() (lines []string) {
	kind, err := p.engine.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: p.file})
	if err != nil || kind.FormType == enums.FPDF_FORMTYPE_NONE {
		return nil
	}
	form, err := p.engine.GetForm(&requests.GetForm{Page: p.request()})
	if err != nil {
		return nil
	}
	for _, field := range form.Fields {
		name := cmp.Or(field.ToolTip, fieldName(field.Name))
		if value := fieldValue(field); hasWords(value) {
			line := strings.TrimSuffix(collapse(name), ":") + ": " + collapse(value)
			lines = append(lines, strings.ToValidUTF8(line, ""))
		}
	}
	return lines
}

var (
	fieldPath = regexp.MustCompile(`^.*\.|\[\d+\]`)
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// fieldName words a name such as form[0].policyNumber[0].
func fieldName(name string) string {
	name = cmp.Or(fieldPath.ReplaceAllString(name, ""), name)
	return strings.ReplaceAll(camelHump.ReplaceAllString(name, "$1 $2"), "_", " ")
}

func fieldValue(field responses.FormField) string {
	checked := field.IsChecked != nil && *field.IsChecked
	switch {
	case field.Type == enums.FPDF_FORMFIELD_TYPE_CHECKBOX && checked:
		return "yes"
	case len(field.Values) > 0:
		return strings.Join(field.Values, ", ")
	case field.Value == nil || field.IsChecked != nil && !checked:
		return ""
	}
	return *field.Value
}

// looksScanned reports whether a page has something drawn on it and no text, or a picture and
// no more text than a scanner's stamp.
func (p pdfPage) looksScanned(text string) bool {
	const longestStamp, mostObjects = 80, 20
	if len(text) > longestStamp {
		return false
	}
	objects, err := p.engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.request()})
	if err != nil || !hasWords(text) {
		return err == nil && objects.Count > 0
	}
	for i := range min(objects.Count, mostObjects) {
		object, err := p.engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.request(), Index: i})
		if err != nil {
			return false
		}
		kind, err := p.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err == nil && kind.Type == enums.FPDF_PAGEOBJ_IMAGE {
			return true
		}
	}
	return false
}

// picture draws the page as a grey PGM image, at 300 dots an inch unless it is larger than A4.
func (p pdfPage) picture() ([]byte, error) {
	const longestSide, dotsPerPoint = 3500, 300.0 / 72
	size, err := p.engine.GetPageSize(&requests.GetPageSize{Page: p.request()})
	if err != nil {
		return nil, damaged(err)
	}
	side := int(math.Min(longestSide, dotsPerPoint*math.Max(size.Width, size.Height)))
	drawn, err := p.engine.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: p.request(), Width: side, Height: side, ImageFormat: requests.RenderImageFormatGrayscale,
	})
	if err != nil {
		return nil, damaged(err)
	}
	defer drawn.Cleanup()
	grey, isGrey := drawn.Result.RenderedImage.(*image.Gray)
	if !isGrey {
		return nil, damaged(fmt.Errorf("page %d cannot be drawn", p.number))
	}
	width, height := grey.Rect.Dx(), grey.Rect.Dy()
	picture := fmt.Appendf(make([]byte, 0, width*height+32), "P5\n%d %d\n255\n", width, height)
	for y := range height {
		picture = append(picture, grey.Pix[y*grey.Stride:][:width]...)
	}
	return picture, nil
}
