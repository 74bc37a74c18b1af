package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
)

const mostElements = 2_000_000

// element is a part of an XML file, named without its namespace. Text has no name.
type element struct {
	name, text string
	attributes []xml.Attr
	children   []*element
}

// tree reads a whole part into memory.
func (a *archive) tree(name string) (*element, error) {
	decoder, err := a.decoder(name)
	if err != nil {
		return nil, err
	}
	open := []*element{{name: "root"}}
	for range 2 * mostElements {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return nil, damaged(err)
		}
		parent := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			child := &element{name: t.Name.Local, attributes: t.Attr}
			parent.children = append(parent.children, child)
			if open = append(open, child); len(open) > deepest {
				return nil, errTooDeep
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.children = append(parent.children, &element{text: string(t)})
		}
	}
	return nil, fmt.Errorf("it has more than %d elements; split it into smaller files", mostElements)
}

// attribute is empty for a nil element. Of two with one name, it gives the one with a namespace.
func (e *element) attribute(name string) (value string) {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == name && (value == "" || a.Name.Space != "") {
			value = a.Value
		}
	}
	return value
}

// all gives the elements of a name below e, but none that is inside another.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.search(name, yield) }
}

func (e *element) search(name string, yield func(*element) bool) bool {
	if e == nil {
		return true
	}
	for _, child := range e.children {
		if child.name == name {
			if !yield(child) {
				return false
			}
		} else if !child.search(name, yield) {
			return false
		}
	}
	return true
}

// first is nil if there is no such element below e.
func (e *element) first(name string) *element {
	for found := range e.all(name) {
		return found
	}
	return nil
}

func (e *element) words() (text string) {
	for part := range e.all("") {
		text += part.text
	}
	return text
}
