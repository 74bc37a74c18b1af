package document

import (
	"errors"
	"net/url"
	"path"
	"strings"
)

type epubPackage struct {
	Titles []string `xml:"metadata>title"`
	Dates  []string `xml:"metadata>date"`
	Items  []struct {
		ID   string `xml:"id,attr"`
		Href string `xml:"href,attr"`
		Type string `xml:"media-type,attr"`
	} `xml:"manifest>item"`
	Spine []struct {
		Item string `xml:"idref,attr"`
	} `xml:"spine>itemref"`
}

// readEPUB reads the chapters in the order of the book's spine.
func readEPUB(data []byte, out *builder) error {
	book, err := openArchive(data)
	if err != nil {
		return err
	}
	var container struct {
		Roots []struct {
			Path string `xml:"full-path,attr"`
		} `xml:"rootfiles>rootfile"`
	}
	if err := book.unmarshal("META-INF/container.xml", &container); err != nil {
		return err
	}
	if len(container.Roots) == 0 {
		return damaged(errors.New("no list of chapters"))
	}
	root := container.Roots[0].Path
	var contents epubPackage
	if err := book.unmarshal(root, &contents); err != nil {
		return err
	}
	if len(contents.Titles) > 0 {
		out.Title = contents.Titles[0]
	}
	out.state(strings.Join(contents.Dates, " "))
	chapters := map[string]string{}
	for _, item := range contents.Items {
		if strings.Contains(item.Type, "html") {
			chapters[item.ID] = path.Join(path.Dir(root), unescape(item.Href))
		}
	}
	locked := lockedParts(book)
	for _, entry := range contents.Spine {
		name, isText := chapters[entry.Item]
		if !isText {
			continue
		}
		if locked[name] {
			return errLocked
		}
		chapter, err := book.read(name)
		if err != nil {
			return err
		}
		out.section, out.open = "", false
		if err := readXHTML(chapter, out); err != nil {
			return err
		}
	}
	return nil
}

// lockedParts are those encrypted. In a book without copy protection they are fonts at most.
func lockedParts(book *archive) map[string]bool {
	var encryption struct {
		Parts []struct {
			URI string `xml:"URI,attr"`
		} `xml:"EncryptedData>CipherData>CipherReference"`
	}
	_ = book.unmarshal("META-INF/encryption.xml", &encryption) // most books have none
	locked := map[string]bool{}
	for _, part := range encryption.Parts {
		locked[unescape(part.URI)] = true
	}
	return locked
}

func unescape(href string) string {
	if name, err := url.PathUnescape(href); err == nil {
		return name
	}
	return href
}
