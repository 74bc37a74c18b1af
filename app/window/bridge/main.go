// Command bridge is MAX with a loopback web server in place of its window, so that browser tests
// can drive the real page against the real bindings. No release contains it. It takes the same
// commands as max; with none it prints the page's address, and serves the folder MAX_PAGE.
// It opens sound devices only if MAX_LISTEN is set.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"max/app/cli"
	"max/app/core"
	"max/app/socket"
	"max/app/window/api"
	"max/providers/cloud/standin"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	dir, _ := os.Getwd()
	streams := socket.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	code := cli.Run(ctx, socket.Command{Args: os.Args[1:], Dir: dir}, streams, serve)
	stop()
	os.Exit(code)
}

func serve(ctx context.Context, c *core.Core) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	shell := &shell{quit: quit, emitted: make(chan []byte, 1000)}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(os.Getenv("MAX_PAGE"))))
	mux.Handle("POST /call/{method}", calls{api.New(ctx, c, shell)})
	mux.HandleFunc("GET /events", shell.stream)
	cloud := standin.Start()
	defer cloud.Close()
	mux.Handle("POST /fixture/{method}", calls{fixtures{c, shell, cloud}})

	// The secret in the path keeps out other users of the machine, and other pages in a browser.
	secret := "/" + rand.Text()
	server := &http.Server{Handler: http.StripPrefix(secret, mux), ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if os.Getenv("MAX_LISTEN") == "" {
		c.Reside()
	} else {
		c.Voice.Listen()
	}
	fmt.Printf("http://%s%s/\n", listener.Addr(), secret)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
