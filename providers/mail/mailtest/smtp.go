package mailtest

import (
	"crypto/tls"
	"io"
	"log"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Delivery is a message that the SMTP server has taken.
type Delivery struct {
	From    string
	To      []string
	Content string
}

// SMTP is a server that wants a password, refuses any address that begins with "nobody", and
// keeps what it is given.
type SMTP struct {
	Address string // host:port

	server *smtp.Server
	mu     sync.Mutex
	taken  []Delivery
	hook   func(d Delivery, hangUp func())
}

// NewSMTP starts a server, which may offer STARTTLS. It stops with the test.
func NewSMTP(t testing.TB, startTLS bool) *SMTP {
	t.Helper()
	listener := listen(t)
	s := &SMTP{Address: listener.Addr().String()}
	s.server = smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &submission{smtp: s, conn: conn.Conn()}, nil
	}))
	s.server.AllowInsecureAuth, s.server.ErrorLog = true, log.New(io.Discard, "", 0)
	if startTLS {
		pair := must(tls.X509KeyPair(identity().certificate, identity().key))
		s.server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	go s.server.Serve(listener) //nolint:errcheck // it ends with Stop
	t.Cleanup(s.Stop)
	return s
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// Stop closes the port.
func (s *SMTP) Stop() { _ = s.server.Close() }

// Taken lists what has been sent.
func (s *SMTP) Taken() []Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.taken)
}

// BeforeAnswering has f called when a message is taken, and before the client is told so.
func (s *SMTP) BeforeAnswering(f func(d Delivery, hangUp func())) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hook = f
}

type submission struct {
	smtp     *SMTP
	conn     net.Conn
	known    bool
	delivery Delivery
}

func (*submission) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *submission) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, password string) error {
		if s.known = password == Password; !s.known {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *submission) Mail(from string, _ *smtp.MailOptions) error {
	if !s.known {
		return smtp.ErrAuthRequired
	}
	s.delivery = Delivery{From: from}
	return nil
}

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "nobody") {
		return &smtp.SMTPError{Code: 550, Message: "No such user"}
	}
	s.delivery.To = append(s.delivery.To, to)
	return nil
}

func (s *submission) Data(r io.Reader) error {
	content, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	s.delivery.Content = string(content)
	s.smtp.mu.Lock()
	s.smtp.taken = append(s.smtp.taken, s.delivery)
	hook := s.smtp.hook
	s.smtp.mu.Unlock()
	if hook != nil {
		hook(s.delivery, func() { _ = s.conn.Close() })
	}
	return nil
}

func (*submission) Reset() {}

func (*submission) Logout() error { return nil }
