package socket

import (
	"context"
	"encoding/gob"
	"io"
	"net"
	"sync"
)

// guest is the serving side of one connection.
type guest struct {
	ctx     context.Context
	sending sync.Mutex
	encoder *gob.Encoder
	input   chan []byte
	unread  []byte
}

func serve(ctx context.Context, conn net.Conn, handle Handler) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	g := &guest{ctx: ctx, encoder: gob.NewEncoder(conn), input: make(chan []byte, 1)}
	receive := gob.NewDecoder(conn)
	var command Command
	if receive.Decode(&command) != nil || g.send(frame{Kind: accepted}) != nil {
		return
	}
	go func() {
		defer cancel()
		for {
			var f frame
			if receive.Decode(&f) != nil {
				return
			}
			select {
			case g.input <- f.Data:
			case <-ctx.Done():
			}
		}
	}()
	code := handle(ctx, command, Streams{g, output{g, stdout}, output{g, stderr}})
	_ = g.send(frame{Kind: exit, Code: code})
}

func (g *guest) send(f frame) error {
	g.sending.Lock()
	defer g.sending.Unlock()
	return g.encoder.Encode(f)
}

func (g *guest) Read(p []byte) (int, error) {
	if len(g.unread) == 0 {
		if err := g.send(frame{Kind: wantInput}); err != nil {
			return 0, err
		}
		select {
		case g.unread = <-g.input:
		case <-g.ctx.Done():
			return 0, g.ctx.Err()
		}
		if len(g.unread) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(p, g.unread)
	g.unread = g.unread[n:]
	return n, nil
}

type output struct {
	guest *guest
	kind  kind
}

func (o output) Write(p []byte) (int, error) {
	if err := o.guest.send(frame{Kind: o.kind, Data: p}); err != nil {
		return 0, err
	}
	return len(p), nil
}
