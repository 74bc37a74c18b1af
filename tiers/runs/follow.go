package runs

import (
	"context"
	"encoding/json"

	"max/audit"
)

// Follow commits an act that starts or answers a run, and stays with the run until it rests, for a
// turn that gives its result. Ending ctx stops the run. state receives the run's.
func (r *Runner) Follow(
	ctx context.Context, id string, entry audit.Entry, act Act, say func(string), state any,
) (Summary, error) {
	r.mu.Lock()
	r.followers[id] = say
	r.mu.Unlock()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.followers, id)
	}()
	if _, err := r.log.Commit(entry, func(tx *audit.Tx) error {
		tx.Irreversible() // the turn's own row is the one to undo
		return act(tx)
	}); err != nil {
		return Summary{}, err
	}
	if r.Wait(ctx, id) != nil {
		_ = r.Do(entry.Actor, r.Stop(id)) // it may just have ended
		ctx = context.WithoutCancel(ctx)
		_ = r.Wait(ctx, id) // fails only with its context
	}
	j, err := r.load(context.WithoutCancel(ctx), id)
	if err != nil {
		return Summary{}, err
	}
	return r.summary(j), json.Unmarshal(encode(j.state), state)
}

func (r *Runner) follower(id string) func(string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.followers[id]
}

// Wait returns once a run, or with no id every run, has paused, ended or announced its countdown.
func (r *Runner) Wait(ctx context.Context, id string) error {
	return r.await(ctx, func() bool {
		for _, d := range r.drivers {
			if !d.announced && (id == "" || d.id == id) {
				return false
			}
		}
		return true
	})
}

func (r *Runner) await(ctx context.Context, done func() bool) error {
	defer context.AfterFunc(ctx, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.changed.Broadcast()
	})()
	r.mu.Lock()
	defer r.mu.Unlock()
	for !done() {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.changed.Wait()
	}
	return nil
}
