package audit

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"max/internal/paths"
)

const exportFormat = "max audit export v1"

type exportHeader struct {
	Format string `json:"format"`
	seal
}

// Export writes the signed note and every row as JSON lines, which VerifyExport checks
// without the database.
func (l *Log) Export(ctx context.Context, w io.Writer) error {
	lines := json.NewEncoder(w)
	// The note is read before the rows, so it can lag them but not lead.
	if err := lines.Encode(exportHeader{exportFormat, l.readSeal()}); err != nil {
		return err
	}
	return l.Read(ctx, func(q Querier) error {
		return links(q, `ORDER BY seq`, nil, func(k *link) error { return lines.Encode(k) })
	})
}

// ExportTo writes the export to a file, unless that would replace anything but an earlier one.
func (l *Log) ExportTo(ctx context.Context, path string) error {
	reader, writer := io.Pipe()
	defer reader.Close()
	go func() {
		buffered := bufio.NewWriter(writer)
		writer.CloseWithError(errors.Join(l.Export(ctx, buffered), buffered.Flush()))
	}()
	return paths.Export(path, func(first exportHeader) bool { return first.Format == exportFormat }, reader)
}

// VerifyExport checks an exported log, and returns the public key that signed it.
func VerifyExport(r io.Reader) (report Report, publicKey string, err error) {
	lines := json.NewDecoder(r)
	var header exportHeader
	if err := lines.Decode(&header); err != nil || header.Format != exportFormat {
		return Report{}, "", errors.New("this is not an audit export; make one with `max audit export`")
	}
	c := newChecker(header.seal)
	for {
		var k link
		if err := lines.Decode(&k); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			c.fault(c.last+1, fmt.Sprintf("the row cannot be read (%v)", err))
			break
		}
		c.add(&k, k.textIntact())
	}
	c.finish()
	return c.report, header.Key, nil
}
