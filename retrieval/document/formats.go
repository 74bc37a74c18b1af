package document

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// ErrOtherKind means that no reader takes a file of that name.
var ErrOtherKind = errors.New("MAX does not read this kind of file; save it as PDF, DOCX, XLSX or text")

type reader func(p *Parser, ctx context.Context, data []byte, out *builder) error

type format struct {
	largest int64
	// version is raised whenever read would give something else for the same bytes, so that files
	// are read again.
	version int64
	read    reader
}

func formatOf(name string) (f format, known bool) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".txt", ".text":
		f = format{largest: largestText, version: 0, read: timed(readText)}
	case ".md", ".markdown":
		f = format{largest: largestText, version: 1, read: timed(readMarkdown)}
	case ".csv", ".tsv":
		f = format{largest: largestText, version: 1, read: timed(readCSV)}
	case ".html", ".htm":
		f = format{largest: largestText, version: 1, read: timed(readHTML)}
	case ".xhtml":
		f = format{largest: largestText, version: 1, read: timed(readXHTML)}
	case ".ics":
		f = format{largest: largestText, version: 1, read: timed(readCalendar)}
	case ".vcf":
		f = format{largest: largestText, version: 1, read: timed(readContacts)}
	case ".epub":
		f = format{largest: LargestFile, version: 1, read: timed(readEPUB)}
	case ".docx":
		f = format{largest: LargestFile, version: 1, read: timed(readDOCX)}
	case ".xlsx", ".xlsm":
		f = format{largest: LargestFile, version: 1, read: timed(readXLSX)}
	case ".pptx":
		f = format{largest: LargestFile, version: 1, read: timed(readPPTX)}
	case ".odt", ".ods":
		f = format{largest: LargestFile, version: 1, read: timed(readOpenDocument)}
	case ".pdf":
		f = format{largest: LargestFile, version: 1, read: (*Parser).readPDF}
	case ".eml":
		f = format{largest: LargestFile, version: 1, read: (*Parser).readMessage}
	case ".mbox":
		f = format{largest: LargestFile, version: 1, read: (*Parser).readMailbox}
	case ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp":
		f = format{largest: LargestFile, version: 1, read: (*Parser).readPicture}
	}
	return f, f.read != nil
}

// timed makes a reader of a format that is read in one step.
func timed(read func(data []byte, out *builder) error) reader {
	return func(p *Parser, ctx context.Context, data []byte, out *builder) error {
		return p.within(ctx, func() error { return read(data, out) })
	}
}

// Supported reports whether a file's name ends as one of the formats does.
func Supported(name string) bool {
	_, known := formatOf(name)
	return known
}

// Version changes when the reader for a file of this name does.
func Version(name string) int64 {
	f, _ := formatOf(name)
	return f.version
}

// CheckSize refuses a file that is too large for its format, before it is opened.
func CheckSize(name string, size int64) error {
	if f, _ := formatOf(name); size > f.largest {
		return fmt.Errorf("it is larger than the limit of %d MB; split it into smaller files", f.largest>>20)
	}
	return nil
}
