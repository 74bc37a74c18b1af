package contact

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"max/internal/problem"
	"max/providers/contacts"
	"max/providers/dav"
	"max/tiers/connections"
)

// The options that Check discovers. They are a stored format.
const (
	optionHome = "home" // where the address books are listed
	optionBook = "book" // the one that takes new cards; empty if none does
)

func isFile(c connections.Connection) bool {
	named := strings.EqualFold(filepath.Ext(c.Address), ".vcf") && !strings.Contains(c.Address, "://")
	return named || filepath.IsAbs(c.Address)
}

func hosts(c connections.Connection) ([]string, error) {
	if isFile(c) {
		return nil, nil
	}
	address, err := dav.CardDAV.Address(c.Address)
	if err != nil {
		return nil, explain(err)
	}
	if strings.HasSuffix("."+address.Hostname(), ".google.com") || address.Hostname() == "www.googleapis.com" {
		return nil, problem.New(connections.NeedsOAuth, "Google takes only OAuth sign-in, which MAX does not have yet").
			Advise("export your contacts as a .vcf file, and connect that")
	}
	return dav.Hosts(address), nil
}

func clientOf(link connections.Link) (*dav.Client, error) {
	address, err := dav.CardDAV.Address(link.Address)
	if err != nil {
		return nil, err
	}
	return dav.New(link.Network, address, link.User, link.Secret), nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, dav.ErrPassword):
		return problem.New(connections.WrongPassword, "%w", err).Advise("most providers want an app password here")
	case errors.Is(err, dav.ErrAddress), errors.Is(err, dav.ErrNoService), errors.Is(err, dav.ErrNotFound):
		return problem.New(connections.BadAddress, "%w", err)
	case errors.Is(err, dav.ErrUnavailable):
		return problem.New(connections.Unreachable, "%w", err)
	}
	return connections.Explain(err)
}

func readFile(path string) ([]contacts.Card, error) {
	cards, err := contacts.ReadFile(path)
	if err == nil && !filepath.IsAbs(path) {
		err = errors.New("give its full path")
	}
	if err != nil {
		return nil, problem.New(connections.BadAddress, "cannot read %s: %w", filepath.Base(path), err)
	}
	return cards, nil
}

func check(ctx context.Context, link connections.Link) (connections.Connection, error) {
	c := link.Connection
	if isFile(c) {
		c.Name, c.Options = filepath.Base(c.Address), nil
		_, err := readFile(c.Address)
		return c, err
	}
	client, err := clientOf(link)
	if err != nil {
		return c, explain(err)
	}
	home, err := client.Discover(ctx, dav.CardDAV)
	if err != nil {
		return c, explain(err)
	}
	books, err := client.Collections(ctx, dav.CardDAV, home)
	if err != nil {
		return c, explain(err)
	}
	if len(books) == 0 {
		return c, problem.New(connections.BadAddress, "that account has no address book")
	}
	address, _ := dav.CardDAV.Address(c.Address) // the client was made of it
	c.Name, c.Options = "Contacts at "+address.Hostname(), map[string]string{optionHome: home}
	for _, book := range books {
		if !book.ReadOnly && c.Options[optionBook] == "" {
			c.Options[optionBook] = book.URL
		}
	}
	return c, nil
}

func refresh(ctx context.Context, link connections.Link, mirror *connections.Copy) (err error) {
	listed := map[string]bool{}
	if isFile(link.Connection) {
		err = copyFile(link.Address, mirror, listed)
	} else {
		err = explain(copyServer(ctx, link, mirror, listed))
	}
	if err == nil {
		mirror.KeepOnly(func(key string) bool { return listed[key] })
	}
	return err
}

// copyFile keys each card by its content, since a file's cards need have no id.
func copyFile(path string, mirror *connections.Copy, listed map[string]bool) error {
	cards, err := readFile(path)
	if err != nil {
		return err
	}
	for _, card := range cards {
		data, _ := json.Marshal(card) // plain data
		key := fmt.Sprintf("%.12x", sha256.Sum256(data))
		if listed[key] {
			continue
		}
		listed[key] = true
		if err := mirror.Put(connections.Item{Key: key, Data: data}); err != nil {
			return err
		}
	}
	return nil
}

func copyServer(ctx context.Context, link connections.Link, mirror *connections.Copy, listed map[string]bool) error {
	client, err := clientOf(link)
	if err != nil {
		return err
	}
	books, err := client.Collections(ctx, dav.CardDAV, link.Options[optionHome])
	if err != nil {
		return err
	}
	for _, book := range books {
		etags, err := client.List(ctx, dav.CardDAV, book.URL)
		if err != nil {
			return err
		}
		var changed []string
		for url, etag := range etags {
			listed[url] = true
			if tag, known := mirror.Tags[url]; !known || tag != etag {
				changed = append(changed, url)
			}
		}
		put := func(o dav.Object) error { return mirror.Put(itemOf(o)) }
		if err := client.Fetch(ctx, dav.CardDAV, book.URL, changed, put); err != nil {
			return err
		}
	}
	return nil
}

// itemOf keeps what is no contact as a card with no name, so that it is not fetched again.
func itemOf(o dav.Object) connections.Item {
	return cardItem(o.URL, o.ETag, append(contacts.Parse(o.Data), contacts.Card{})[0])
}

func cardItem(key, tag string, card contacts.Card) connections.Item {
	data, _ := json.Marshal(card) // plain data
	return connections.Item{Key: key, Tag: tag, Data: data}
}
