package cloud

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
)

// longestStream stops a server that never ends its answer. Event framing makes a token about 300 bytes.
const longestStream = 64 << 20

// wire lets one request through, whatever an SDK or a redirect would like, and notes how far it got.
type wire struct {
	once
	next       http.RoundTripper
	redirected func(host string)
	connected  atomic.Bool
	refused    atomic.Pointer[statusError]
}

func (w *wire) RoundTrip(req *http.Request) (*http.Response, error) {
	if !w.first() {
		if req.Body != nil {
			_ = req.Body.Close() // a RoundTripper must, even when it fails
		}
		return nil, errUsed
	}
	req = req.Clone(httptrace.WithClientTrace(req.Context(), &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { w.connected.Store(true) },
	}))
	req.GetBody = nil // without it, net/http cannot replay the request on another connection
	response, err := w.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	w.connected.Store(true)
	if response.StatusCode < http.StatusMultipleChoices {
		response.Body = http.MaxBytesReader(nil, response.Body, longestStream)
		return response, nil
	}
	defer func() { _ = response.Body.Close() }()
	refusal := &statusError{response.StatusCode, messageOf(response.Body)}
	if target, err := response.Location(); err == nil {
		refusal.message = "it redirects to " + target.Host
		if w.redirected != nil {
			w.redirected(target.Host)
		}
	}
	w.refused.Store(refusal)
	return nil, refusal
}

// messageOf reads {"error":{"message":…}}, which three vendors send, or xAI's {"error":…}.
func messageOf(body io.Reader) string {
	var reply struct{ Error any }
	_ = json.NewDecoder(io.LimitReader(body, 1<<16)).Decode(&reply) // a proxy's page has no message
	if fields, ok := reply.Error.(map[string]any); ok {
		reply.Error = fields["message"]
	}
	message, _ := reply.Error.(string)
	return message
}

// statusError is a provider's refusal.
type statusError struct {
	status  int
	message string
}

func (e *statusError) Error() string {
	advice := "check the model's name and the provider's address"
	switch {
	case e.status == http.StatusUnauthorized || e.status == http.StatusForbidden:
		advice = "check the key"
	case e.status == http.StatusTooManyRequests:
		advice = "check the account's limits, or try later"
	case e.status >= http.StatusInternalServerError:
		advice = "try later"
	}
	return fmt.Sprintf("error %d (%s); %s", e.status, cmp.Or(e.message, http.StatusText(e.status)), advice)
}

// free is false where a gateway gave up, because the model behind it may have run.
func (e *statusError) free() bool {
	const overloaded = 529
	return e.status <= http.StatusInternalServerError && e.status != http.StatusRequestTimeout ||
		e.status == http.StatusServiceUnavailable || e.status == overloaded
}
