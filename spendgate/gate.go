// Package spendgate is the only way to a paid model. A request waits for a person's yes, which
// reserves its worst case from the month's budget and buys exactly one send.
package spendgate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"max/audit"
	"max/audit/settings"
	"max/internal/problem"
	"max/providers"
)

// LongestText is the most bytes that one request may send.
const LongestText = 1 << 20

const (
	codeBudget     problem.Code = "budget"
	codeCloudModel problem.Code = "cloud_model"
	codeNotWaiting problem.Code = "not_waiting"
)

// Why the gate refuses.
var (
	ErrUnknown       = errors.New("there is no request")
	ErrNoModel error = problem.New(codeCloudModel, "no cloud model is set up; set cloud.model to PROVIDER/MODEL")
	ErrChanged error = problem.New("request_changed",
		"the request has changed since it was shown; read it again before you approve")
	ErrActor = errors.New("only a person can do that, in the window or on the command line")
)

// Config is what a gate needs. paid.Open supplies the real providers.
type Config struct {
	Log *audit.Log
	// Connect prepares one call and sends nothing. Its error holds the request.
	Connect func(ctx context.Context, model, address string) (Call, error)
	// Now gives the time in the person's zone. Nil means time.Now.
	Now func() time.Time
}

// Gate keeps the requests and the ledger. Its methods may be called from any goroutine.
// Every change is a commit, so audit.Log.Watch tells a page when to look again.
type Gate struct {
	log     *audit.Log
	connect func(ctx context.Context, model, address string) (Call, error)
	now     func() time.Time

	interrupted []Request

	mu        sync.Mutex // held from a reservation's commit until its flight is listed
	flights   map[string]*flight
	listeners []func(Request)
	closed    bool
}

// Open returns the gate, and fails any call that the last run left under way.
func Open(config Config) *Gate {
	g := &Gate{log: config.Log, connect: config.Connect, now: config.Now, flights: map[string]*flight{}}
	if g.now == nil {
		g.now = time.Now
	}
	for _, r := range openRequests.All(g.log) {
		if r.Status != Sending {
			continue
		}
		if err := g.settle(r.ID, outcome{err: errStopped}); err != nil {
			slog.Warn("cannot close an interrupted cloud request", "id", r.ID, "error", err)
		} else if card, err := g.Get(r.ID); err == nil {
			g.interrupted = append(g.interrupted, card)
		}
	}
	return g
}

// Interrupted lists the calls that Open failed, of which no listener could be told.
func (g *Gate) Interrupted() []Request { return g.interrupted }

// Ask is a request to queue.
type Ask struct {
	// ID is from audit.NewID, so that the owner can store it in the same commit.
	ID string
	// Owner names who waits for the result, and holds no personal text.
	Owner string
	// Model is PROVIDER/MODEL. Empty means the usual one.
	Model   string
	Reason  string
	Request providers.Request

	copyOf string
}

// Usual is the model that a request goes to unless it names one. Empty means that none is set up.
func (g *Gate) Usual() string {
	if model := settings.CloudModel.Get(g.log); model != "" && switchedOn(g.log, model) {
		return model
	}
	return ""
}

// Ready says what would hold a short request to the usual model after its yes. It sends nothing.
func (g *Gate) Ready(ctx context.Context) error {
	r := record{
		Status: Waiting,
		Model:  settings.CloudModel.Get(g.log),
		Prompt: prompt{MaxTokens: int(settings.CloudMaxTokens.Number(g.log))},
	}
	if r.Model == "" {
		return ErrNoModel
	}
	month := g.Spend(time.Time{})
	card, _ := r.card(g.log, month)
	if err := card.obstacle(g.log, month); err != nil {
		return err
	}
	_, err := g.connect(ctx, card.Model, card.Address)
	return err
}

// Queue makes a request wait, as part of the caller's commit. Undoing that commit removes the
// request only while nobody has acted on it; no later step can be undone.
func (g *Gate) Queue(tx *audit.Tx, ask Ask) error {
	if _, err := find(tx, ask.ID); err == nil || ask.ID == "" {
		return errors.New("a cloud request needs an id of its own")
	}
	r := record{ID: ask.ID, At: g.now(), Status: Waiting, Owner: ask.Owner, Model: cmp.Or(ask.Model, g.Usual()),
		Reason: ask.Reason, Prompt: prompt(ask.Request), CopyOf: ask.copyOf}
	if r.Prompt.MaxTokens <= 0 {
		r.Prompt.MaxTokens = int(settings.CloudMaxTokens.Number(tx))
	}
	if err := r.check(); err != nil {
		return err
	}
	return r.save(tx)
}

func (r *record) check() (err error) {
	switch size := len(providers.Transcript(providers.Request(r.Prompt))); {
	case r.Model == "":
		return ErrNoModel
	case len(r.Prompt.Messages) == 0:
		return errors.New("the request has no text")
	case size > LongestText:
		return fmt.Errorf("the request has %d bytes, and a cloud request takes %d at most; shorten it",
			size, LongestText)
	}
	r.Prompt.MaxTokens = min(r.Prompt.MaxTokens, mostTokens)
	r.Model, err = settings.CloudModelName(r.Model)
	return err
}

// Get returns a request, open or finished.
func (g *Gate) Get(id string) (Request, error) {
	r, err := find(g.log, id)
	if err != nil {
		return Request{}, err
	}
	card, _ := r.card(g.log, g.Spend(time.Time{}))
	return card, nil
}

// Pending lists the open requests, oldest first.
func (g *Gate) Pending() []Request {
	month, cards := g.Spend(time.Time{}), []Request{}
	for _, r := range openRequests.All(g.log) {
		card, _ := r.card(g.log, month)
		cards = append(cards, card)
	}
	return cards
}

// OnFinish calls f after a request is answered, fails, or is denied or cancelled; f must not Wait for
// it. An owner that was not running, or whose request was forgotten, learns the result from Get.
func (g *Gate) OnFinish(f func(Request)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.listeners = append(g.listeners, f)
}

func (g *Gate) finished(r Request) {
	g.mu.Lock()
	listeners := slices.Clone(g.listeners)
	g.mu.Unlock()
	for _, listener := range listeners {
		listener(r)
	}
}

// Change is an edit. A zero field changes nothing.
type Change struct {
	// Question replaces the person's last message. It may keep the card's placeholders.
	Question string `json:"question"`
	// Model is another PROVIDER/MODEL.
	Model string `json:"model"`
	// DropContext leaves only the question of all the messages.
	DropContext bool `json:"drop_context"`
}

// Edit changes a waiting or held request, which then waits for a yes.
func (g *Gate) Edit(actor, id string, change Change) (Request, error) {
	if !decides(actor) {
		return Request{}, ErrActor
	}
	entry := audit.Entry{Actor: actor, Action: "cloud.edit", Why: "The person changed it before sending"}
	return g.update(id, entry, func(tx *audit.Tx, r *record) error {
		if err := r.undecided(); err != nil {
			return err
		}
		if err := r.apply(change); err != nil {
			return err
		}
		r.setStatus(Waiting, nil)
		tx.Entry.What = fmt.Sprintf("Edited the request %s to %s", id, r.Model)
		return r.check()
	})
}

func (r *record) apply(change Change) error {
	r.Model = cmp.Or(strings.TrimSpace(change.Model), r.Model)
	if change.Question == "" && !change.DropContext {
		return nil
	}
	i := r.Prompt.question()
	if i < 0 {
		return errors.New("the request has no question to edit; deny it instead")
	}
	if change.Question != "" {
		_, hidden := redact(r.Prompt)
		question := strings.TrimSpace(strings.ToValidUTF8(change.Question, "\uFFFD"))
		r.Prompt.Messages[i].Text = restore(question, hidden)
		if r.Prompt.Messages[i].Text == "" {
			return errors.New("the question is blank; write one, or deny the request")
		}
	}
	if change.DropContext {
		r.Prompt.Messages = r.Prompt.Messages[i : i+1]
	}
	return nil
}

// Deny ends a waiting or held request. Anyone may: it costs nothing and sends nothing.
func (g *Gate) Deny(actor, id string) (Request, error) {
	return g.drop(id, Denied, audit.Entry{
		Actor:  actor,
		Action: "cloud.deny",
		What:   "Denied the request " + id,
		Why:    "It was not to be sent",
	})
}

func (g *Gate) drop(id string, status Status, entry audit.Entry) (Request, error) {
	card, err := g.update(id, entry, func(_ *audit.Tx, r *record) error {
		err := r.undecided()
		r.setStatus(status, nil)
		return err
	})
	if err == nil {
		card.EndedBy = entry.Actor
		g.finished(card)
	}
	return card, err
}

// Withdraw lets an owner cancel its waiting or held request as part of its own commit, which
// then cannot be undone. No listener is told.
func (g *Gate) Withdraw(tx *audit.Tx, id string) error {
	r, err := find(tx, id)
	if err != nil {
		return err
	}
	if err := r.undecided(); err != nil {
		return err
	}
	tx.Irreversible()
	r.setStatus(Cancelled, nil)
	return r.save(tx)
}

var errQueuedAlready = errors.New("a copy is open already")

// Retry queues a copy of a finished request, for its own model or another. The copy needs its own yes.
// While such a copy is open, Retry returns that one.
func (g *Gate) Retry(actor, id, model string) (Request, error) {
	if !decides(actor) {
		return Request{}, ErrActor
	}
	again := audit.NewID()
	entry := audit.Entry{
		Actor:  actor,
		Action: "cloud.retry",
		What:   fmt.Sprintf("Queued the request %s again as %s", id, again),
		Why:    "The person asked to try again",
	}
	_, err := g.log.Commit(entry, func(tx *audit.Tx) error {
		r, err := find(tx, id)
		if err != nil {
			return err
		}
		if r.Status.Open() {
			return fmt.Errorf("the request %s is still %s; only a finished one can be tried again", id, r.Status)
		}
		for _, open := range openRequests.All(tx) {
			if open.CopyOf == id && (model == "" || open.Model == model) {
				again = open.ID
				return errQueuedAlready
			}
		}
		return g.Queue(tx, Ask{
			ID:      again,
			Owner:   r.Owner,
			Model:   cmp.Or(model, r.Model),
			Reason:  r.Reason,
			Request: providers.Request(r.Prompt),
			copyOf:  id,
		})
	})
	if err != nil && !errors.Is(err, errQueuedAlready) {
		return Request{}, err
	}
	return g.Get(again)
}

// update commits a change to one request. It is never undoable: an undo would revive a yes or erase spending.
func (g *Gate) update(id string, entry audit.Entry, change func(*audit.Tx, *record) error) (card Request, err error) {
	_, err = g.log.Commit(entry, func(tx *audit.Tx) error {
		tx.Irreversible()
		r, err := find(tx, id)
		if err != nil {
			return err
		}
		if err := change(tx, &r); err != nil {
			return err
		}
		card, _ = r.card(tx, spendOf(tx, g.now()))
		return r.save(tx)
	})
	return card, err
}

func (r record) undecided() error {
	switch r.Status {
	case Waiting, Held:
		return nil
	case Sending:
		return problem.New(codeNotWaiting, "the request %s is already on its way", r.ID).
			With("id", r.ID).
			With("status", string(r.Status)).
			Advise("`max cancel %s` stops it", r.ID)
	}
	ending := strings.TrimSuffix(string(r.Status)+": "+r.Problem, ": ")
	return problem.New(codeNotWaiting, "the request %s no longer waits (%s)", r.ID, ending).
		With("id", r.ID).
		With("status", string(r.Status)).
		Advise("`max retry %s` queues it again", r.ID)
}

func decides(actor string) bool { return actor == audit.Window || actor == audit.CommandLine }
