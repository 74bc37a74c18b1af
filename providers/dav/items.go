package dav

import (
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
)

const fetchedAtOnce = 200

// List gives the ETag of each item of a collection, by its URL.
func (c *Client) List(ctx context.Context, s Service, collection string) (map[string]string, error) {
	found, err := c.propfind(ctx, s, collection, "1", "<resourcetype/><getetag/>")
	etags := map[string]string{}
	for _, r := range found {
		if etag := r.text("getetag"); etag != "" && !r.is("collection") {
			etags[r.url.String()] = etag
		}
	}
	return etags, err
}

// Fetch passes items of a collection to each, a batch at a time. One that has gone is left out.
func (c *Client) Fetch(
	ctx context.Context, s Service, collection string, urls []string, each func(Object) error,
) error {
	for batch := range slices.Chunk(urls, fetchedAtOnce) {
		var body strings.Builder
		fmt.Fprintf(&body, `<s:%s-multiget xmlns="DAV:" xmlns:s=%q>`, s.collection, s.namespace)
		fmt.Fprintf(&body, `<prop><getetag/><s:%s/></prop>`, s.data)
		for _, item := range batch {
			if u, err := url.Parse(item); err == nil {
				body.WriteString("<href>" + strings.ReplaceAll(u.EscapedPath(), "&", "&amp;") + "</href>")
			}
		}
		fmt.Fprintf(&body, `</s:%s-multiget>`, s.collection)
		found, err := c.multistatus(ctx, "REPORT", collection, "1", body.String())
		if err != nil {
			return err
		}
		for _, r := range found {
			o := Object{URL: r.url.String(), ETag: r.text("getetag"), Data: r.text(s.data)}
			if o.Data == "" {
				continue
			}
			if err := each(o); err != nil {
				return err
			}
		}
	}
	return nil
}

// element is any XML element. Properties are told apart by their local names.
type element struct {
	XMLName  xml.Name
	Name     string    `xml:"name,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func (e element) child(name string) element {
	for _, child := range e.Children {
		if child.XMLName.Local == name {
			return child
		}
	}
	return element{}
}

// has looks at any depth.
func (e element) has(name string) bool {
	return e.XMLName.Local == name || slices.ContainsFunc(e.Children, func(c element) bool { return c.has(name) })
}

// resource is one response of a multistatus, with the properties that were found.
type resource struct {
	url        *url.URL
	properties element
}

func (r resource) property(name string) element { return r.properties.child(name) }
func (r resource) text(name string) string      { return strings.TrimSpace(r.property(name).Text) }
func (r resource) is(kind string) bool          { return r.property("resourcetype").has(kind) }

// link is the URL that a property points at, or empty.
func (r resource) link(name string) string {
	href := strings.TrimSpace(r.property(name).child("href").Text)
	if u, err := r.url.Parse(href); err == nil && href != "" {
		return u.String()
	}
	return ""
}

func (c *Client) propfind(ctx context.Context, s Service, target, depth, wanted string) ([]resource, error) {
	body := fmt.Sprintf(`<propfind xmlns="DAV:" xmlns:s=%q><prop>%s</prop></propfind>`, s.namespace, wanted)
	return c.multistatus(ctx, "PROPFIND", target, depth, body)
}

func (c *Client) multistatus(ctx context.Context, method, target, depth, body string) (found []resource, err error) {
	header := map[string]string{"Depth": depth, "Content-Type": "application/xml; charset=utf-8"}
	got, err := c.do(ctx, request{method: method, url: target, header: header, body: xml.Header + body})
	if err != nil {
		return nil, err
	}
	var root element
	err = xml.Unmarshal([]byte(strings.Map(legalInXML, string(got.body))), &root)
	if root.XMLName.Local != "multistatus" {
		return nil, ErrNoService
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", io.ErrUnexpectedEOF, err)
	}
	for _, response := range root.Children {
		u, err := got.url.Parse(strings.TrimSpace(response.child("href").Text))
		if err != nil || response.XMLName.Local != "response" {
			continue
		}
		r := resource{url: u}
		for _, part := range response.Children {
			if strings.Contains(part.child("status").Text, " 200") {
				r.properties.Children = append(r.properties.Children, part.child("prop").Children...)
			}
		}
		found = append(found, r)
	}
	return found, nil
}

// legalInXML drops control characters, so that one item with such a byte does not lose the others.
func legalInXML(r rune) rune {
	if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
		return -1
	}
	return r
}
