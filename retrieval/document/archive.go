package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/net/html/charset"
)

var errLocked = errors.New("it is locked with a password or copy protection; save an unlocked copy and read that")

// archive is a zip file that stops unpacking at largestPart, however often a part is asked for.
type archive struct {
	files *zip.Reader
	left  int64
}

func openArchive(data []byte) (*archive, error) {
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	if len(files.File) > mostParts {
		return nil, fmt.Errorf("it has more than %d parts; split it into smaller files", mostParts)
	}
	return &archive{files, largestPart}, nil
}

func (a *archive) has(name string) bool {
	_, err := fs.Stat(a.files, name)
	return err == nil
}

func (a *archive) read(name string) ([]byte, error) {
	part, err := a.files.Open(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer func() { _ = part.Close() }()
	data, err := io.ReadAll(io.LimitReader(part, a.left+1))
	if err != nil {
		return nil, damaged(err)
	}
	a.left -= int64(len(data))
	if a.left < 0 {
		return nil, fmt.Errorf("it unpacks to more than %d MB; split it into smaller files", largestPart>>20)
	}
	return data, nil
}

func (a *archive) decoder(name string) (*xml.Decoder, error) {
	data, err := a.read(name)
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader, decoder.Entity = charset.NewReaderLabel, xml.HTMLEntity
	return decoder, err
}

func (a *archive) unmarshal(name string, into any) error {
	decoder, err := a.decoder(name)
	if err != nil {
		return err
	}
	if err := decoder.Decode(into); err != nil {
		return damaged(err)
	}
	return nil
}
