package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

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
	return &archive{files: files, left: largestPart}, nil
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

// Office wraps a file that has a password in the container of its older formats.
var compoundFile = []byte{0xD0, 0xCF, 0x11, 0xE0}

// openOffice opens a DOCX, XLSX or PPTX file, whose parts are in folder, and takes its title and date.
func openOffice(data []byte, folder string, out *builder) (*archive, error) {
	if bytes.HasPrefix(data, compoundFile) {
		return nil, errors.New("it is locked with a password, or is in an old Office format; " +
			"save an unlocked copy as DOCX, XLSX or PPTX and read that")
	}
	file, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	if !file.has(folder) {
		return nil, damaged(errors.New("no such document inside"))
	}
	var properties struct {
		Title   string `xml:"title"`
		Created string `xml:"created"`
	}
	_ = file.unmarshal("docProps/core.xml", &properties) // optional
	out.Title = properties.Title
	out.state(properties.Created)
	return file, nil
}

// links gives, by id, the parts that a part of an Office file refers to.
func (a *archive) links(part string) map[string]string {
	var list struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	_ = a.unmarshal(folder+"_rels/"+name+".rels", &list) // optional
	links := map[string]string{}
	for _, link := range list.Links {
		target, fromRoot := strings.CutPrefix(link.Target, "/")
		if !fromRoot {
			target = path.Join(folder, target)
		}
		links[link.ID] = target
	}
	return links
}
