// Package mail reads a mailbox over IMAP and sends over SMTP. It changes no flag of a message that
// it reads, and gives a password only to an encrypted connection or to this machine.
package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"max/internal/netguard"
)

// Why a server cannot be used.
var (
	ErrPassword = errors.New("the server refused the user name or the password")
	ErrOAuth    = errors.New("this provider takes only OAuth sign-in")
	ErrNoTLS    = errors.New("the server offers no STARTTLS, so the password would travel unencrypted")
	ErrProtocol = errors.New("no such mail service answers there")
)

// The protocols, as an address begins with them. An added "s" means TLS from the start.
const (
	IMAP = "imap"
	SMTP = "smtp"
)

var usualPorts = map[string]string{"imaps": "993", "imap": "143", "smtps": "465", "smtp": "587"}

// Server is where a service listens.
type Server struct{ Scheme, Host, Port string }

// ParseServer reads "imaps://host", "smtp://host:587" and the like. A bare host takes TLS from the
// start, unless its port is the one for STARTTLS.
func ParseServer(protocol, address string) (Server, error) {
	full := address
	if !strings.Contains(address, "://") {
		full = protocol + "s://" + address
		if strings.HasSuffix(address, ":"+usualPorts[protocol]) {
			full = protocol + "://" + address
		}
	}
	malformed := fmt.Errorf("%q is not of the form %ss://host", address, protocol)
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || u.User != nil || strings.TrimSuffix(u.Scheme, "s") != protocol {
		return Server{}, malformed
	}
	port := cmp.Or(u.Port(), usualPorts[u.Scheme])
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || strings.Contains(u.Host, "*") {
		return Server{}, malformed
	}
	return Server{Scheme: u.Scheme, Host: strings.ToLower(u.Hostname()), Port: port}, nil
}

// HostPort is what is dialled.
func (s Server) HostPort() string { return net.JoinHostPort(s.Host, s.Port) }

func (s Server) String() string { return s.Scheme + "://" + s.HostPort() }

func (s Server) encrypted() bool { return strings.HasSuffix(s.Scheme, "s") }

func (s Server) needsStartTLS() bool { return !s.encrypted() && !netguard.Loopback(s.Host) }

// Dialer is a netguard.Policy.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// Account is a mailbox with the means to reach it.
type Account struct {
	IMAP, SMTP     Server
	User, Password string
	Network        Dialer
	// Roots are the authorities to trust. Nil means the system's.
	Roots *x509.CertPool
}

const dialLimit = 15 * time.Second

func (a Account) tls(s Server) *tls.Config {
	return &tls.Config{ServerName: s.Host, RootCAs: a.Roots, MinVersion: tls.VersionTLS12}
}

// dial gives a connection that closes when ctx ends, since neither library takes a context.
func (a Account) dial(ctx context.Context, s Server) (net.Conn, error) {
	dialing, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	raw, err := a.Network.DialContext(dialing, "tcp", s.HostPort())
	if err != nil {
		return nil, err
	}
	conn := boundConn{Conn: raw, unbind: context.AfterFunc(ctx, func() { _ = raw.Close() })}
	if !s.encrypted() {
		return conn, nil
	}
	secured := tls.Client(conn, a.tls(s))
	if err := secured.HandshakeContext(dialing); err != nil {
		_ = conn.Close()
		if _, plain := errors.AsType[tls.RecordHeaderError](err); plain {
			return nil, fmt.Errorf("%w: %s does not begin with TLS, so try %s://",
				ErrProtocol, s.HostPort(), strings.TrimSuffix(s.Scheme, "s"))
		}
		return nil, err
	}
	return secured, nil
}

type boundConn struct {
	net.Conn
	unbind func() bool
}

func (c boundConn) Close() error {
	c.unbind()
	return c.Conn.Close()
}
