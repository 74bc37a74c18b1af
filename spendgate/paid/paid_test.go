package paid

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"max/audit"
	"max/audit/audittest"
	"max/audit/settings"
	"max/internal/keystore"
	"max/internal/netguard"
	"max/providers"
	"max/providers/cloud/standin"
	"max/spendgate"
)

// rig is the gate with the real adapters. Its dialer reaches the stand-in and nothing else.
type rig struct {
	*spendgate.Gate
	t               *testing.T
	log             *audit.Log
	server          *standin.Server
	dialed, refused []string
	stored          string
}

func newRig(t *testing.T, provider string) *rig {
	r := &rig{t: t, log: audittest.Open(t), server: standin.Start()}
	t.Cleanup(r.server.Close)
	t.Setenv(standin.KeyEnv, "key-in-the-named-variable")
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if address != r.server.Listener.Addr().String() {
			r.dialed = append(r.dialed, address)
			return nil, errors.New("the test dials no other host")
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	c := connector{log: r.log, transport: func(*netguard.Policy) http.RoundTripper { return transport },
		policy: netguard.New(netguard.Config{
			Allowed: func() []string { return settings.List(settings.AllowedHosts.Get(r.log)) },
			Offline: func() bool { return settings.Offline.On(r.log) },
			Refused: func(host string) { r.refused = append(r.refused, host) }}),
		stored: func(context.Context, string) (string, error) {
			if r.stored == "" {
				return "", keystore.ErrNoStore
			}
			return r.stored, nil
		}}
	r.Gate = spendgate.Open(spendgate.Config{Log: r.log, Connect: c.connect})
	t.Cleanup(r.Close)
	for key, value := range r.server.Settings(provider) {
		r.set(key, value)
	}
	r.set("budget.monthly_usd", "5")
	return r
}

func (r *rig) set(key, value string) {
	r.t.Helper()
	if _, err := settings.Set(r.log, audit.CommandLine, key, value); err != nil {
		r.t.Fatal(err)
	}
}

// send queues a request, approves it and checks how it ends.
func (r *rig) send(status spendgate.Status, problem string) spendgate.Request {
	r.t.Helper()
	ask := spendgate.Ask{
		ID:      audit.NewID(),
		Request: providers.Request{Messages: []providers.Message{{Role: providers.RoleUser, Text: "Ring 555-0142"}}},
	}
	_, queued := r.log.Commit(audit.Entry{Actor: audit.Max, Action: "answer.cloud"}, func(tx *audit.Tx) error {
		return r.Queue(tx, ask)
	})
	_, approved := r.Approve(r.t.Context(), audit.CommandLine, ask.ID, "")
	request, err := r.Wait(r.t.Context(), ask.ID)
	err = errors.Join(queued, approved, err)
	if err != nil || request.Status != status || !strings.Contains(request.Problem, problem) {
		r.t.Fatalf("%s (%s), %v; want %s (%s)", request.Status, request.Problem, err, status, problem)
	}
	return request
}

func TestCostsAndFailuresOfEachProvider(t *testing.T) {
	for _, provider := range settings.KeyedProviders {
		t.Run(provider, func(t *testing.T) {
			r := newRig(t, provider)
			r.set("price."+provider+"/stand-in", "3,15,0.30")
			r.server.Answer(standin.Reply{
				Text:      "Ringing [NUMBER_1].",
				Input:     1000,
				Cached:    2000,
				Output:    100,
				Reasoning: 400,
			})
			// 1,000 × 3 + 2,000 × 0.30 + (100 + 400) × 15 micro-dollars.
			got := r.send(spendgate.Answered, "")
			if got.Charge.Amount != 11_100 || got.Charge.Basis != spendgate.Settled ||
				got.Answer != "Ringing 555-0142." {
				t.Errorf("%q for %+v", got.Answer, got.Charge)
			}
			for _, status := range []int{500, 429} {
				r.server.Answer(standin.Reply{Status: status})
				r.send(spendgate.Failed, fmt.Sprint(status))
			}
			r.server.Answer(standin.Reply{Text: "Half", Cut: true})
			cut := r.send(spendgate.Failed, "broke off")
			spent := r.Spend(time.Time{}).Spent
			if spent != 11_100+cut.Highest || cut.Charge.Basis != spendgate.Estimated || cut.Answer != "Half" {
				t.Errorf("spent %s; the last is %+v", spent, cut)
			}
			if all := r.server.Received(); len(all) != 4 || strings.Contains(all[0].Body, "0142") {
				t.Errorf("four yeses sent %v", all)
			}
		})
	}
}

func TestAKeyComesOnlyFromWhereThePersonPutIt(t *testing.T) {
	r := newRig(t, "anthropic")
	t.Setenv("ANTHROPIC_API_KEY", "unasked")
	r.send(spendgate.Answered, "")
	t.Setenv(standin.KeyEnv, "")
	r.send(spendgate.Held, standin.KeyEnv)
	r.set("cloud.anthropic.key_env", "")
	r.send(spendgate.Held, "no key store")
	r.stored = "key-in-the-store"
	r.send(spendgate.Answered, "")
	r.server.Answer(standin.Reply{Status: 401, Text: "Bad key-in-the-store"})
	r.send(spendgate.Failed, "check the key")
	var keys []string
	for _, request := range r.server.Received() {
		keys = append(keys, strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer "))
	}
	if fmt.Sprint(keys) != "[key-in-the-named-variable key-in-the-store key-in-the-store]" {
		t.Error(keys)
	}
	var copies int
	if err := r.log.Read(t.Context(), func(q audit.Querier) error {
		return q.QueryRow(`SELECT count(*) FROM (SELECT body FROM records UNION ALL SELECT body || undo FROM audit_text)
			WHERE contains(body, 'key-in-the')`).Scan(&copies)
	}); err != nil || copies != 0 {
		t.Errorf("the database holds a key %d times, %v", copies, err)
	}
}

func TestWhichHostsAYesReaches(t *testing.T) {
	r := newRig(t, "openai")
	expect := func(dialed, refused string) {
		t.Helper()
		if strings.Join(r.dialed, " ") != dialed || strings.Join(r.refused, " ") != refused {
			t.Errorf("dialled %v and refused %v, want %q and %q", r.dialed, r.refused, dialed, refused)
		}
		r.dialed, r.refused = nil, nil
	}
	r.server.Answer(standin.Reply{Redirect: "https://elsewhere.invalid/v1"})
	r.send(spendgate.Failed, "redirects")
	expect("", "elsewhere.invalid")

	r.set("cloud.openai.base_url", "https://proxy.invalid/v1")
	r.send(spendgate.Held, "not an allowed host")
	expect("", "proxy.invalid")
	r.set("network.allow", "Other.invalid; https://proxy.invalid/v1")
	r.send(spendgate.Failed, "no other host")
	expect("proxy.invalid:443", "")

	r.set("cloud.openai.base_url", "")
	r.send(spendgate.Failed, "no other host")
	expect("api.openai.com:443", "")

	r.set("network.offline", "on")
	r.send(spendgate.Held, "offline")
	t.Setenv("PATH", t.TempDir())
	r.set("cloud.model", "cli/claude")
	r.send(spendgate.Held, "offline")
	expect("", "api.openai.com api.anthropic.com")
	if spent := r.Spend(time.Time{}).Spent; spent != 0 {
		t.Errorf("calls that never arrived cost %s", spent)
	}
}
