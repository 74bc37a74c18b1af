package connections

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"

	"max/internal/netguard"
	"max/internal/problem"
)

// Why a connection does not work. A kind gives the first four itself, and Explain finds the rest.
const (
	BadAddress     problem.Code = "bad_address" // it is malformed, or no such service is there
	WrongPassword  problem.Code = "wrong_password"
	NeedsOAuth     problem.Code = "needs_oauth"
	NoPassword     problem.Code = "no_password"
	BadCertificate problem.Code = "bad_certificate"
	UnknownHost    problem.Code = "unknown_host"
	Unreachable    problem.Code = "unreachable"
)

// Explain gives a network's error its code and plain words. Any other error stays as it is.
func Explain(err error) error {
	if err == nil || problem.Of(err).Code != problem.Failed {
		return err
	}
	if certificate, bad := errors.AsType[*tls.CertificateVerificationError](err); bad {
		return problem.New(BadCertificate, "the server's certificate cannot be trusted: %w", certificate.Err)
	}
	if lookup, failed := errors.AsType[*net.DNSError](err); failed {
		return problem.New(UnknownHost, "the host %s cannot be found", lookup.Name).
			Advise("check its spelling and the network").With("host", lookup.Name)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return problem.New(Unreachable, "the server did not answer in time")
	}
	if cause, failed := errors.AsType[*net.OpError](err); failed {
		return problem.New(Unreachable, "the host cannot be reached: %w", cause)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return problem.New(Unreachable, "the server broke off")
	}
	return err
}

// Offline reports whether an error says only that the service cannot be reached just now.
func Offline(err error) bool {
	if err == nil {
		return false
	}
	if refused, ok := errors.AsType[*netguard.RefusedError](err); ok {
		return refused.Offline
	}
	code := problem.Of(Explain(err)).Code
	return code == Unreachable || code == UnknownHost
}
