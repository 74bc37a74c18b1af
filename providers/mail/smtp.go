package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// ErrUncertain says that the whole message was handed over, and no answer came. It may have been sent.
var ErrUncertain = errors.New("the server did not say whether it took the message")

// CheckSending logs in to the SMTP server, and sends nothing.
func (a Account) CheckSending(ctx context.Context) error {
	client, err := a.submit(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	_ = client.Quit() // it has worked
	_ = client.Close()
	return nil
}

// Send hands a message to the SMTP server, for all of its recipients or for none. It never tries
// twice. After any error but ErrUncertain, nothing was sent.
func (a Account) Send(ctx context.Context, m Outgoing) error {
	content, err := m.Bytes()
	if err != nil {
		return err
	}
	client, err := a.submit(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer client.Close()
	data, err := begin(client, m)
	if err == nil {
		_, err = data.Write(content)
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	err = data.Close()
	if refusal, refused := errors.AsType[*smtp.SMTPError](err); refused {
		return fmt.Errorf("the server refused the message (%d)", refusal.Code)
	}
	if err != nil {
		return ErrUncertain
	}
	return nil
}

func begin(client *smtp.Client, m Outgoing) (*smtp.DataCommand, error) {
	if err := client.Mail(m.From.Address, nil); err != nil {
		return nil, refusedAddress(err, "the sender "+m.From.Address)
	}
	for _, to := range m.To {
		if err := client.Rcpt(to.Address, nil); err != nil {
			return nil, refusedAddress(err, "the address "+to.Address)
		}
	}
	return client.Data()
}

func refusedAddress(err error, what string) error {
	if refusal, refused := errors.AsType[*smtp.SMTPError](err); refused {
		return fmt.Errorf("the server refused %s (%d)", what, refusal.Code)
	}
	return err
}

func (a Account) submit(ctx context.Context) (*smtp.Client, error) {
	conn, err := a.dial(ctx, a.SMTP)
	if err != nil {
		return nil, err
	}
	client, err := a.greet(conn)
	if err == nil {
		err = a.authenticate(client)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return client, nil
}

func (a Account) greet(conn net.Conn) (client *smtp.Client, err error) {
	if !a.SMTP.needsStartTLS() {
		client = smtp.NewClient(conn)
	} else if client, err = smtp.NewClientStartTLS(conn, a.tls(a.SMTP)); err != nil {
		if brokeOff(err) {
			return nil, err
		}
		return nil, ErrNoTLS // the library gives that cause no type
	}
	return client, client.Hello("localhost") // after STARTTLS, this makes the handshake
}

func (a Account) authenticate(client *smtp.Client) error {
	var method sasl.Client
	switch asks, _ := client.Extension("AUTH"); {
	case !asks: // a relay that knows its senders by other means
		return nil
	case client.SupportsAuth(sasl.Plain):
		method = sasl.NewPlainClient("", a.User, a.Password)
	case client.SupportsAuth(sasl.Login):
		method = sasl.NewLoginClient(a.User, a.Password)
	case client.SupportsAuth("XOAUTH2"), client.SupportsAuth(sasl.OAuthBearer):
		return ErrOAuth
	default:
		return errors.New("the server offers neither PLAIN nor LOGIN as a way to log in")
	}
	err := client.Auth(method)
	if refusal, refused := errors.AsType[*smtp.SMTPError](err); refused && !refusal.Temporary() {
		return ErrPassword
	}
	return err
}
