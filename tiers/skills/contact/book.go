// Package contact answers from a copy of the person's address books, and adds to them.
package contact

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"max/providers/contacts"
	"max/tiers/connections"
)

const kindName = "contacts"

// Book is all the contacts that are connected.
type Book struct {
	services *connections.Service
	view     *connections.View[index]
}

// New registers the kind of connection.
func New(services *connections.Service) *Book {
	services.Register(connections.Kind{
		Name:    kindName,
		Every:   30 * time.Minute,
		Hosts:   hosts,
		Check:   check,
		Refresh: refresh,
	})
	return &Book{services: services, view: connections.NewView(services, kindName, buildIndex)}
}

// Contact is a card with the id that tells it from others of its name.
type Contact struct {
	ID string `json:"id"`
	contacts.Card

	connection, key string
	name, known     []string // as NameWords gives them; known has those of name too
}

type index struct {
	all       []Contact // by name
	byAddress map[string]int
	people    []string // first names
}

func buildIndex(items []connections.Item, _ index) index {
	ix := index{byAddress: map[string]int{}}
	for _, item := range items {
		c := Contact{ID: item.Connection + "/" + item.Key, connection: item.Connection, key: item.Key}
		if json.Unmarshal(item.Data, &c.Card) == nil && c.Name != "" {
			c.name, c.known = NameWords(c.Name), NameWords(c.Name+" "+strings.Join(c.Known, " "))
			ix.all = append(ix.all, c)
		}
	}
	slices.SortFunc(ix.all, func(a, b Contact) int {
		return cmp.Or(slices.Compare(a.name, b.name), strings.Compare(a.ID, b.ID))
	})
	for i, c := range ix.all {
		for _, email := range c.Emails {
			ix.byAddress[strings.ToLower(email.Value)] = i
		}
		first, _, _ := strings.Cut(c.Name, " ")
		ix.people = append(ix.people, first)
	}
	ix.people = slices.Compact(ix.people)
	return ix
}

// index is empty if the copy cannot be read.
func (b *Book) index(ctx context.Context) index {
	ix, _ := b.view.Get(ctx)
	return ix
}

// Named finds who is meant by a name, a nickname, a job, an id, an email address or a number.
// Those whose own name has the words leave out those who only go by them.
func (b *Book) Named(ctx context.Context, name string) []Contact {
	if address, given := SpokenAddress(name); given {
		if c, found := b.WithAddress(ctx, address); found {
			return []Contact{c}
		}
	}
	words, number := NameWords(name), digitsOf(name)
	dials := func(phone contacts.Detail) bool { return sameNumber(digitsOf(phone.Value), number) }
	for _, fits := range []func(Contact) bool{
		func(c Contact) bool { return c.ID == name },
		func(c Contact) bool { return len(words) > 1 && slices.Equal(words, c.name) },
		func(c Contact) bool { return Among(words, c.name) },
		func(c Contact) bool { return Among(words, c.known) },
		func(c Contact) bool { return number != "" && slices.ContainsFunc(c.Phones, dials) },
	} {
		var found []Contact
		for _, c := range b.index(ctx).all {
			if fits(c) {
				found = append(found, c)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// WithAddress finds the contact who has an email address.
func (b *Book) WithAddress(ctx context.Context, address string) (Contact, bool) {
	ix := b.index(ctx)
	if i, found := ix.byAddress[strings.ToLower(address)]; found {
		return ix.all[i], true
	}
	return Contact{}, false
}
