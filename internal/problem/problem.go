// Package problem gives an error a code and data, so that the window and other programs
// can act on it without reading its text.
package problem

import (
	"errors"
	"fmt"
	"maps"
	"strings"
)

// Code names a kind of error. Codes are a contract with the window and with scripts.
type Code string

// Failed is the code of an error that was given none.
const Failed Code = "failed"

// Error is a cause with a code. Its methods return copies, so it can be a package's sentinel.
type Error struct {
	code   Code
	cause  error
	advice string
	data   map[string]string
}

// New words the cause as fmt.Errorf does.
func New(code Code, format string, args ...any) *Error {
	return &Error{code: code, cause: fmt.Errorf(format, args...)}
}

// Advise adds the next step for someone at a terminal. The window words its own, by the code.
func (e Error) Advise(format string, args ...any) *Error {
	e.advice = fmt.Sprintf(format, args...)
	return &e
}

// With adds a detail, such as the key of the setting that was refused.
func (e Error) With(name, value string) *Error {
	data := map[string]string{name: value}
	maps.Copy(data, e.data)
	e.data = data
	return &e
}

func (e *Error) Error() string {
	if e.advice == "" {
		return e.cause.Error()
	}
	return e.cause.Error() + "; " + e.advice
}

func (e *Error) Unwrap() error { return e.cause }

// Report is an error as the window and scripts receive it.
type Report struct {
	Code Code `json:"code"`
	// Message is the cause, without any advice that names a command.
	Message string            `json:"message"`
	Data    map[string]string `json:"data,omitempty"`
}

// Of reports an error by the outermost code in it.
func Of(err error) Report {
	report := Report{Code: Failed, Message: err.Error()}
	coded, found := errors.AsType[*Error](err)
	if found {
		report.Code, report.Data = coded.code, coded.data
	}
	for ; found; coded, found = errors.AsType[*Error](coded.cause) {
		if coded.advice != "" {
			report.Message = strings.Replace(report.Message, "; "+coded.advice, "", 1)
		}
	}
	return report
}
