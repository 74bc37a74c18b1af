package api

import (
	"errors"
	"time"

	"max/audit"
	"max/internal/keystore"
	"max/internal/problem"
	"max/spendgate"
	"max/spendgate/paid"
)

// Approvals lists the requests that wait, are held or are on their way.
func (a *API) Approvals() []spendgate.Request {
	requests := a.core.Gate.Pending()
	for i, r := range requests {
		requests[i].Reason, requests[i].Problem = plain(r.Reason), plain(r.Problem)
	}
	return requests
}

func (a *API) waiting() (count int) {
	for _, request := range a.core.Gate.Pending() {
		if request.Status != spendgate.Sending {
			count++
		}
	}
	return count
}

// Spend reports the month that at falls in.
func (a *API) Spend(at time.Time) spendgate.Spend { return a.core.Gate.Spend(at.Local()) }

// CloudModels lists the known cloud models.
func (a *API) CloudModels() []spendgate.Model { return a.core.Gate.Models() }

// HasKey says whether the system's key store holds a provider's key. No binding returns a key.
func (a *API) HasKey(provider string) (bool, error) {
	_, err := keystore.Get(a.ctx, provider)
	if errors.Is(err, keystore.ErrNoKey) {
		return false, nil
	}
	if errors.Is(err, keystore.ErrNoStore) {
		return false, problem.New("no_key_store", "%w", err).With("provider", provider)
	}
	return err == nil, err
}

// SetKey stores a provider's key. It is no action, because an action's arguments are logged.
func (a *API) SetKey(provider, key string) error {
	return paid.SetKey(a.ctx, a.core.Log, audit.Window, provider, key)
}

// RemoveKey deletes a provider's key.
func (a *API) RemoveKey(provider string) error {
	return paid.RemoveKey(a.ctx, a.core.Log, audit.Window, provider)
}
