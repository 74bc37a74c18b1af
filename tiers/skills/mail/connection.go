package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	netmail "net/mail"
	"strconv"
	"strings"
	"time"

	"max/internal/problem"
	"max/providers/mail"
	"max/tiers/connections"
)

// The options of a connection. They are a stored format.
const (
	optionSMTP = "smtp"
	optionFrom = "from"
	optionDays = "days"
)

const (
	usualDays = 90
	mostDays  = 3650
)

// NoTLS is the code of a distant server that cannot encrypt.
const NoTLS problem.Code = "no_tls"

func (m *Mailbox) kind() connections.Kind {
	return connections.Kind{
		Name:    kindName,
		Every:   2 * time.Minute,
		Hosts:   hosts,
		Check:   check,
		Refresh: m.refresh,
		Removed: dropDrafts,
	}
}

// completed fills in what a new connection leaves out, and spells its servers in full.
func completed(c connections.Connection) (_ connections.Connection, err error) {
	c.Options = maps.Clone(c.Options)
	if mail.ValidAddress(c.Address) {
		_, domain, _ := strings.Cut(c.Address, "@")
		provider, known := mail.ProviderOf(domain)
		if !known {
			return c, badAddress("the mail server of %s is not known", domain).
				Advise("give its address, such as imaps://imap.%s", domain)
		}
		c.User, c.Address = cmp.Or(c.User, c.Address), provider.IMAP
	}
	server, err := mail.ParseServer(mail.IMAP, c.Address)
	if err != nil {
		return c, badAddress("%w", err)
	}
	provider, _ := mail.ProviderOf(server.Host)
	if provider.OAuth {
		return c, needsOAuth(provider.Name)
	}
	c.Address = server.String()
	if address := cmp.Or(c.Options[optionSMTP], provider.SMTP); address != "" {
		if server, err = mail.ParseServer(mail.SMTP, address); err != nil {
			return c, badAddress("%w", err)
		}
		c.Options[optionSMTP] = server.String()
	}
	from := senderOf(c)
	c.User, c.Name = cmp.Or(c.User, from.Address), cmp.Or(from.Address, c.User)
	return c, checkOptions(c)
}

func checkOptions(c connections.Connection) error {
	for name := range c.Options {
		if name != optionSMTP && name != optionFrom && name != optionDays {
			return badAddress("mail has no option %q; it has smtp, from and days", name)
		}
	}
	switch days := daysOf(c); {
	case days < 1 || days > mostDays:
		return badAddress("days must be a whole number from 1 to %d", mostDays)
	case c.Options[optionFrom] != "" && senderOf(c).Address == "":
		return badAddress("%q is no email address", c.Options[optionFrom])
	case c.User == "":
		return badAddress("the name to log in with is missing").Advise("give it with --user")
	case c.Options[optionSMTP] != "" && senderOf(c).Address == "":
		return badAddress("to send, your own address is needed").Advise("give it with --from")
	}
	return nil
}

func badAddress(format string, args ...any) *problem.Error {
	return problem.New(connections.BadAddress, format, args...)
}

func needsOAuth(who string) error {
	return problem.New(connections.NeedsOAuth, "%s takes only OAuth sign-in, which MAX does not have yet", who)
}

func daysOf(c connections.Connection) int {
	days, _ := strconv.Atoi(cmp.Or(c.Options[optionDays], strconv.Itoa(usualDays)))
	return days
}

// senderOf is the zero Person if the connection names no address of its own.
func senderOf(c connections.Connection) mail.Person {
	parsed, err := netmail.ParseAddress(cmp.Or(c.Options[optionFrom], c.User))
	if err != nil || !mail.ValidAddress(parsed.Address) {
		return mail.Person{}
	}
	return mail.Person{Name: mail.OneLine(parsed.Name, longestName), Address: parsed.Address}
}

func canSend(c connections.Connection) bool { return c.Options[optionSMTP] != "" }

func accountOf(link connections.Link) mail.Account {
	account := mail.Account{User: link.User, Password: link.Secret, Network: link.Network}
	account.IMAP, _ = mail.ParseServer(mail.IMAP, link.Address) // both were checked when it was made
	account.SMTP, _ = mail.ParseServer(mail.SMTP, link.Options[optionSMTP])
	return account
}

func hosts(c connections.Connection) ([]string, error) {
	c, err := completed(c)
	if err != nil {
		return nil, err
	}
	account := accountOf(connections.Link{Connection: c})
	if !canSend(c) {
		return []string{account.IMAP.HostPort()}, nil
	}
	return []string{account.IMAP.HostPort(), account.SMTP.HostPort()}, nil
}

func check(ctx context.Context, link connections.Link) (_ connections.Connection, err error) {
	if link.Connection, err = completed(link.Connection); err != nil {
		return link.Connection, err
	}
	if link.Secret == "" {
		return link.Connection, problem.New(connections.NoPassword, "a mailbox needs a password")
	}
	account := accountOf(link)
	session, err := account.Open(ctx)
	if err != nil {
		return link.Connection, explain(err)
	}
	session.Close()
	if !canSend(link.Connection) {
		return link.Connection, nil
	}
	if err := account.CheckSending(ctx); err != nil {
		return link.Connection, fmt.Errorf("for sending through %s, %w", account.SMTP.HostPort(), explain(err))
	}
	return link.Connection, nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, mail.ErrPassword):
		return problem.New(connections.WrongPassword, "%w", err).
			Advise("most providers want an app password here, and not the one for their website")
	case errors.Is(err, mail.ErrOAuth):
		return needsOAuth("the server")
	case errors.Is(err, mail.ErrNoTLS):
		return problem.New(NoTLS, "%w", err).Advise("try its imaps:// or smtps:// address")
	case errors.Is(err, mail.ErrProtocol):
		return badAddress("%w", err)
	}
	return connections.Explain(err)
}

// withSession logs in for the length of some work.
func (m *Mailbox) withSession(ctx context.Context, id string, work func(*mail.Session) error) error {
	link, err := m.Services.Link(ctx, id)
	if err != nil {
		return err
	}
	session, err := accountOf(link).Open(ctx)
	if err != nil {
		return explain(err)
	}
	defer session.Close()
	return explain(work(session))
}
