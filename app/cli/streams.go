package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

const longestLine = 1 << 20

// print writes one result: value with --json, otherwise the formatted line. People's text
// cannot steer the terminal: control characters other than tabs and line ends are dropped.
func (c *call) print(value any, format string, args ...any) error {
	if c.json {
		lines := json.NewEncoder(c.Out)
		lines.SetEscapeHTML(false)
		return lines.Encode(value)
	}
	_, err := fmt.Fprintln(c.Out, printable(fmt.Sprintf(format, args...)))
	return err
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// path resolves a file name against the caller's working folder, which may not be this process's.
func (c *call) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Dir, name)
}

// eachText calls f with the arguments as one text or, for "-", with each line of standard input.
func (c *call) eachText(ctx context.Context, args []string, f func(text string) error) error {
	if len(args) != 1 || args[0] != "-" {
		return f(strings.Join(args, " "))
	}
	// Reading cannot be interrupted, so it is left behind when ctx ends.
	scanner, lines := bufio.NewScanner(c.In), make(chan string)
	scanner.Buffer(nil, longestLine)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- strings.TrimPrefix(scanner.Text(), "\uFEFF"):
			case <-ctx.Done():
				return
			}
		}
	}()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case line, more := <-lines:
			if !more && errors.Is(scanner.Err(), bufio.ErrTooLong) {
				return errors.New("a line of the input is longer than 1 MiB; split it")
			} else if !more {
				return scanner.Err()
			}
			if err := f(line); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
