package web

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// toFailure gives err a reason and a remedy, and takes the secrets out of it.
func (c *redirectChain) toFailure(err error) *failure.Error {
	failed := *c.classify(err) // a gate may hand the same error to many requests
	failed.Message, failed.Remedy = c.scrubMessage(failed.Message), c.scrub(failed.Remedy)
	return &failed
}

func (c *redirectChain) classify(err error) *failure.Error {
	if known, ok := errors.AsType[*failure.Error](err); ok {
		return known
	}
	host := c.current.Host
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	operation, isOperation := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return failure.New("timeout", "%s did not finish answering within %v", host, c.client.timeout).
			WithRemedy("try again later, or raise --timeout")
	case isLookup && lookup.IsNotFound:
		return failure.New("no-such-host", "there is no host named %s", lookup.Name).
			WithRemedy("check the spelling; if it is right, the site may be gone")
	case isLookup:
		return failure.New("dns-error", "cannot look up %s: %s", lookup.Name, lookup.Err).
			WithRemedy("check this machine's network connection, and try again")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return failure.New("tls-error", "cannot trust %s: %v", host, err).
			WithRemedy("for a private authority, add its certificate to the system's, or name it in SSL_CERT_FILE")
	case errors.As(err, new(tls.RecordHeaderError)), isOperation && operation.Op == "remote error":
		return failure.New("tls-error", "no secure connection to %s: %v", host, err).
			WithRemedy("if the server speaks only plain HTTP, write the URL with http://")
	case isOperation && operation.Op == "dial":
		return failure.New("connection-failed", "cannot connect to %s: %v", host, rootCause(err)).
			WithRemedy("check the address, and that the server is up")
	case isConnectionLost(err):
		return failure.New("connection-failed", "%s closed the connection without an answer", host).
			WithRemedy("try again later")
	}
	return failure.New("bad-response", "no usable answer from %s: %.300s", host, c.scrubMessage(err.Error())).
		WithRemedy("check that the URL opens in a browser")
}

// isConnectionLost reports whether a connection was made and then lost.
func isConnectionLost(err error) bool {
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Op == "read" || operation.Op == "write"
	}
	// net/http exports no type for a reset HTTP/2 stream.
	return errors.Is(err, errDropped) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || strings.Contains(err.Error(), "stream error: ")
}

func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
