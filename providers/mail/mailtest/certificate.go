package mailtest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"sync"
	"time"
)

// Host is the name in the servers' certificate. It resolves nowhere: a test's dialer maps it to loopback.
const Host = "mail.test"

type pems struct{ certificate, key []byte }

var identity = sync.OnceValue(func() pems {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		DNSNames:    []string{Host},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	signed := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return pems{
		certificate: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		key:         pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}),
	}
})

// Roots trusts the servers' certificate, which the system does not.
func Roots() *x509.CertPool {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(identity().certificate)
	return roots
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
