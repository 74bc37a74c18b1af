package api

import (
	"errors"
	"time"

	"max/audit"
	"max/internal/keystore"
	"max/spendgate"
)

// Approvals lists the requests that wait, are held or are on their way.
func (a *API) Approvals() []spendgate.Request { return a.core.Gate.Pending() }

func (a *API) waiting() (count int) {
	for _, request := range a.core.Gate.Pending() {
		if request.Status != spendgate.Sending {
			count++
		}
	}
	return count
}

// Approve is the yes to the request whose card had this digest.
func (a *API) Approve(id, digest string) error {
	if digest == "" { // the gate would take it for any text
		return spendgate.ErrChanged
	}
	_, err := a.core.Gate.Approve(a.ctx, audit.Window, id, digest)
	return err
}

// Deny ends a request unsent.
func (a *API) Deny(id string) error {
	_, err := a.core.Gate.Deny(audit.Window, id)
	return err
}

// EditRequest changes a request, which then waits for a yes.
func (a *API) EditRequest(id string, change spendgate.Change) error {
	_, err := a.core.Gate.Edit(audit.Window, id, change)
	return err
}

// CancelRequest stops a request that is on its way.
func (a *API) CancelRequest(id string) error {
	_, err := a.core.Gate.Cancel(audit.Window, id)
	return err
}

// RetryRequest queues a failed request again, for another yes.
func (a *API) RetryRequest(id string) error {
	_, err := a.core.Gate.Retry(audit.Window, id, "")
	return err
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
	return err == nil, err
}

// SetKey stores a provider's key.
func (a *API) SetKey(provider, key string) error {
	return a.core.SetKey(a.ctx, audit.Window, provider, key)
}

// RemoveKey deletes a provider's key.
func (a *API) RemoveKey(provider string) error {
	return a.core.RemoveKey(a.ctx, audit.Window, provider)
}
