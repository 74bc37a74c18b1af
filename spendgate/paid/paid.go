// Package paid joins the gate to the real providers. It hands out only a gate, so nothing can
// reach a provider around it, and it keeps the vendors' SDKs out of what imports spendgate.
package paid

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"max/audit"
	"max/audit/settings"
	"max/internal/keystore"
	"max/internal/netguard"
	"max/internal/problem"
	"max/providers/cloud"
	"max/spendgate"
)

const codeKeyMissing problem.Code = "key_missing"

// Open returns the gate in front of the real providers.
func Open(log *audit.Log, policy *netguard.Policy) *spendgate.Gate {
	c := connector{log: log, policy: policy, stored: keystore.Get,
		transport: func(p *netguard.Policy) http.RoundTripper { return p.Client().Transport }}
	return spendgate.Open(spendgate.Config{Log: log, Connect: c.connect})
}

type connector struct {
	log       *audit.Log
	policy    *netguard.Policy
	stored    func(ctx context.Context, provider string) (string, error)
	transport func(*netguard.Policy) http.RoundTripper
}

// connect allows the vendor's own host for this one call, which the person has approved. Any
// other address must be on the allowlist.
func (c connector) connect(ctx context.Context, model, address string) (spendgate.Call, error) {
	policy, target := c.policy.With(cloud.Address(model)), address
	if target == "" {
		target = cloud.Address(model)
	}
	if err := policy.Check(target); err != nil {
		return nil, err
	}
	provider, _, _ := strings.Cut(model, "/")
	if provider == "cli" {
		return c.command(ctx, model)
	}
	key, err := c.key(ctx, provider, address)
	if err != nil {
		return nil, err
	}
	return cloud.New(cloud.Config{Model: model, Address: address, Key: key, Transport: c.transport(policy),
		Redirected: func(host string) { _ = policy.Check(host) }}) // so that an unknown host is audited
}

// command gives a program its vendor's key, if it takes one and the person has given MAX one.
func (c connector) command(ctx context.Context, model string) (spendgate.Call, error) {
	command, err := cloud.NewCommand(model)
	if err != nil {
		return nil, err
	}
	// With a base URL, the key is that of another server.
	if provider := command.KeyProvider(); provider != "" && settings.CloudBaseURL.For(provider).Get(c.log) == "" {
		key, _ := c.key(ctx, provider, "") // without one, it may have a login of its own
		command.UseKey(key)
	}
	return command, nil
}

func (c connector) key(ctx context.Context, provider, address string) (string, error) {
	setting := settings.CloudKeyEnv.For(provider)
	if variable := setting.Get(c.log); variable != "" {
		if key := strings.TrimSpace(os.Getenv(variable)); key != "" {
			return key, nil
		}
		return "", problem.New(codeKeyMissing, "%s names the variable %s, which is empty; "+
			"set it where MAX starts, or clear the setting to use the key store", setting.Key, variable).
			With("provider", provider).
			With("variable", variable)
	}
	key, err := c.stored(ctx, provider)
	noKey := errors.Is(err, keystore.ErrNoKey) || errors.Is(err, keystore.ErrNoStore) ||
		errors.Is(err, keystore.ErrLocked)
	if provider == "openai" && address != "" && noKey {
		return "", nil // a compatible server, such as Ollama, may take none
	}
	return key, advise(provider, err)
}

// SetKey puts a provider's key in the system's key store. The audit row says only that it changed.
func SetKey(ctx context.Context, log *audit.Log, actor, provider, key string) error {
	return changeKey(log, provider, audit.Entry{Actor: actor, Action: "keys.set", What: "Stored a key for " + provider},
		func() error { return keystore.Set(ctx, provider, key) })
}

// RemoveKey deletes a provider's key from the system's key store.
func RemoveKey(ctx context.Context, log *audit.Log, actor, provider string) error {
	entry := audit.Entry{
		Actor:  actor,
		Action: "keys.remove",
		What:   "Removed the key for " + provider,
	}
	return changeKey(log, provider, entry, func() error { return keystore.Remove(ctx, provider) })
}

// changeKey works outside the commit, because the store may wait for the person to unlock it.
func changeKey(log *audit.Log, provider string, entry audit.Entry, change func() error) error {
	if !slices.Contains(settings.KeyedProviders, provider) {
		return fmt.Errorf("the providers that take a key are %s", strings.Join(settings.KeyedProviders, ", "))
	}
	if broken := log.Broken(); broken != nil {
		return broken
	}
	if err := change(); err != nil {
		return advise(provider, err)
	}
	entry.Why = "The person changed a key"
	_, err := log.Commit(entry, nil)
	return err
}

func advise(provider string, err error) error {
	switch {
	case errors.Is(err, keystore.ErrNoKey):
		return problem.New(codeKeyMissing, "%w for %s", err, provider).
			With("provider", provider).
			Advise("`max keys set %s` stores one", provider)
	case errors.Is(err, keystore.ErrNoStore):
		setting := settings.CloudKeyEnv.For(provider).Key
		return problem.New("no_key_store",
			"%w; put the key in an environment variable, and name that in %s", err, setting).
			With("provider", provider)
	}
	return err
}
