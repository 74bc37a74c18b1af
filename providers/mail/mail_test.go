package mail_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"max/providers/mail"
	"max/providers/mail/mailtest"
)

func TestMain(m *testing.M) { mailtest.Main(m) }

// toLoopback takes any host for this machine, so that the rules for a distant server apply.
type toLoopback struct{}

func (toLoopback) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	_, port, _ := net.SplitHostPort(address)
	return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
}

func distant(scheme, address string) mail.Server {
	_, port, _ := net.SplitHostPort(address)
	return mail.Server{Scheme: scheme, Host: mailtest.Host, Port: port}
}

func account(user string) mail.Account {
	return mail.Account{User: user, Password: mailtest.Password, Network: toLoopback{}, Roots: mailtest.Roots()}
}

func open(t *testing.T, a mail.Account) error {
	session, err := a.Open(t.Context())
	if err == nil {
		session.Close()
	}
	return err
}

// scripted greets, and refuses every command.
func scripted(t *testing.T, greeting string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, greeting)
		var tag, command string
		_, _ = fmt.Fscan(conn, &tag, &command)
		fmt.Fprintf(conn, "%s BAD no\r\n", tag)
		_, _ = io.Copy(io.Discard, conn)
	}()
	return listener.Addr().String()
}

func TestLoginNamesItsFailure(t *testing.T) {
	box := mailtest.New(t)
	for _, server := range []mail.Server{distant("imaps", box.Secure), distant("imap", box.Plain)} {
		a := account(box.User)
		a.IMAP = server
		if err := open(t, a); err != nil {
			t.Errorf("%s: %v", server, err)
		}
		a.Password = "wrong"
		if err := open(t, a); !errors.Is(err, mail.ErrPassword) {
			t.Errorf("%s with a wrong password: %v", server, err)
		}
		a.Roots = nil
		if _, untrusted := errors.AsType[*tls.CertificateVerificationError](open(t, a)); !untrusted {
			t.Errorf("%s was trusted without an authority", server)
		}
	}
	local := func(address string) mail.Server {
		server, _ := mail.ParseServer(mail.IMAP, "imap://"+address)
		return server
	}
	for server, want := range map[mail.Server]error{
		distant("imaps", box.Plain):                                                  mail.ErrProtocol,
		local(scripted(t, "HTTP/1.1 400 Bad Request\r\n")):                           mail.ErrProtocol,
		distant("imap", scripted(t, "* OK [CAPABILITY IMAP4rev1] hello\r\n")):        mail.ErrNoTLS,
		local(scripted(t, "* OK [CAPABILITY LOGINDISABLED AUTH=XOAUTH2] hello\r\n")): mail.ErrOAuth,
	} {
		a := account(box.User)
		a.IMAP = server
		if err := open(t, a); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", server, err, want)
		}
	}
}

func TestASilentServerEndsWithTheDeadline(t *testing.T) {
	a := account("me")
	a.IMAP, _ = mail.ParseServer(mail.IMAP, "imap://"+scripted(t, ""))
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := a.Open(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func letter() mail.Outgoing {
	return mail.Outgoing{
		MessageID: "1@home.example",
		From:      mail.Person{Address: "me@home.example"},
		To:        []mail.Person{{Name: `Zoë "Z", Bcc: x@evil.example`, Address: "zoe@work.example"}},
		Subject:   "Café",
		Text:      "One\n.\nRCPT TO:<x@evil.example>",
		Date:      time.Now(),
	}
}

func TestSendingNeedsTLSOffLoopback(t *testing.T) {
	a, plain, secure := account("me"), mailtest.NewSMTP(t, false), mailtest.NewSMTP(t, true)
	a.SMTP = distant("smtp", plain.Address)
	if err := a.Send(t.Context(), letter()); !errors.Is(err, mail.ErrNoTLS) || len(plain.Taken()) > 0 {
		t.Errorf("without STARTTLS: %v", err)
	}
	a.SMTP = distant("smtp", secure.Address)
	if err := a.Send(t.Context(), letter()); err != nil {
		t.Fatal(err)
	}
	sent := secure.Taken()[0]
	got := mail.ReadEnvelope([]byte(sent.Content)).Others
	if len(sent.To) != 1 || len(got) != 1 || got[0] != letter().To[0] || !strings.Contains(sent.Content, "RCPT TO") {
		t.Errorf("it arrived as %+v", sent)
	}
	a.Password = "wrong"
	if err := a.CheckSending(t.Context()); !errors.Is(err, mail.ErrPassword) {
		t.Errorf("with a wrong password: %v", err)
	}
	a.Roots = nil
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](a.CheckSending(t.Context())); !untrusted {
		t.Error("the server was trusted without an authority")
	}
}

func TestNoValueAddsAHeader(t *testing.T) {
	const more = "\r\nBcc: x@evil.example"
	for name, spoil := range map[string]func(*mail.Outgoing){
		"subject":     func(m *mail.Outgoing) { m.Subject += more },
		"name":        func(m *mail.Outgoing) { m.To[0].Name += more },
		"address":     func(m *mail.Outgoing) { m.To[0].Address += more },
		"two in one":  func(m *mail.Outgoing) { m.To[0].Address += ">, <x@evil.example" },
		"sender":      func(m *mail.Outgoing) { m.From.Address += "\n" },
		"its own id":  func(m *mail.Outgoing) { m.MessageID += more },
		"a thread id": func(m *mail.Outgoing) { m.Thread = []string{"a@b>" + more} },
	} {
		m := letter()
		spoil(&m)
		if content, err := m.Bytes(); err == nil {
			t.Errorf("%s gave %s", name, content)
		}
	}
}

func TestParseServer(t *testing.T) {
	for address, want := range map[string]string{
		"Mail.example":          "imaps://mail.example:993",
		"mail.example:143":      "imap://mail.example:143",
		"imap://[::1]:1143":     "imap://[::1]:1143",
		"https://mail.example":  "",
		"imaps://":              "",
		"imaps://*.example":     "",
		"imaps://a.example:1e9": "",
	} {
		server, err := mail.ParseServer(mail.IMAP, address)
		if (err != nil) != (want == "") || err == nil && server.String() != want {
			t.Errorf("%q gave %s, %v", address, server, err)
		}
	}
}
