package calendar

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"max/audit"
	ical "max/providers/calendar"
	"max/providers/dav"
	"max/tiers/connections"
)

const sendLimit = 15 * time.Second

// change is what a server is still to be given for one event. Its ETag is that of the version that
// the person saw. Its JSON is a stored format.
type change struct {
	address
	stored
	Title string `json:"title"`
	// Replaces has the fingerprints of that version, and of each that MAX may have sent since.
	Replaces []string `json:"replaces"`
	Seq      int64    `json:"seq"`
}

// notice is a refused change that the person has not been told of. Its JSON is a stored format.
type notice struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

const (
	changes = audit.Table[change]("calendar_change")
	notices = audit.Table[notice]("calendar_notice")
)

func dropWaiting(tx *audit.Tx, connection string) error {
	return revise(tx, func() (err error) {
		for _, c := range changes.All(tx) {
			if c.Connection == connection {
				err = errors.Join(err, changes.Delete(tx, c.id()))
			}
		}
		return err
	})
}

// holdSending waits until nothing else is being sent. release may be called even after an error.
func (d *diary) holdSending(ctx context.Context) (release func(), err error) {
	select {
	case d.sending <- struct{}{}:
		return func() { <-d.sending }, nil
	case <-ctx.Done():
		return func() {}, ctx.Err()
	}
}

func (d *diary) sendAllWaiting(ctx context.Context) {
	for _, c := range d.Services.Of(family) {
		if err := d.sendWaiting(ctx, c.ID); err != nil {
			slog.Info("a change to the calendar waits for the next refresh", "connection", c.ID, "error", err)
		}
	}
}

// sendWaiting stops at the first change that must go on waiting.
func (d *diary) sendWaiting(ctx context.Context, connection string) error {
	release, err := d.holdSending(ctx)
	defer release()
	if err != nil {
		return err
	}
	for _, c := range changes.All(d.Log) {
		if c.Connection != connection {
			continue
		}
		if _, err := d.send(ctx, c, true); err != nil && !isRefusal(err) {
			return err
		}
	}
	return nil
}

// isRefusal reports whether trying again would be of no use.
func isRefusal(err error) bool {
	return errors.Is(err, dav.ErrChanged) || errors.Is(err, dav.ErrForbidden) ||
		errors.Is(err, dav.ErrNotFound) || errors.Is(err, dav.ErrNoService)
}

func (c change) refusal(err error) string {
	if errors.Is(err, dav.ErrChanged) {
		return "“" + c.Title + "” was changed somewhere else meanwhile, so I kept that version and dropped your change."
	}
	return "Your calendar's server refused the change to “" + c.Title + "”, so it was not made."
}

// send gives the server one change, and records what came of it. It returns the text that the server
// then has. unasked says that nobody is waiting for a reply, so a refusal is kept to be told.
func (d *diary) send(ctx context.Context, c change, unasked bool) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, sendLimit)
	defer cancel()
	link, err := d.Services.Link(ctx, c.Connection)
	if err != nil {
		return "", err
	}
	client, err := clientOf(link)
	if err != nil {
		return "", err
	}
	held, refused := ical.Send(ctx, client, dav.Object{URL: c.Key, ETag: c.ETag, Data: c.Text}, c.Replaces)
	if refused != nil && !isRefusal(refused) {
		return "", refused
	}
	entry := audit.Entry{Actor: audit.Max, Action: "calendar.send", What: "Sent a change to " + c.Connection}
	if entry.Why = "The person changed an event"; refused != nil {
		entry.What = "Dropped a change that " + c.Connection + " refused"
	}
	_, err = d.Log.Commit(entry, func(tx *audit.Tx) error {
		return revise(tx, func() error { return c.settle(tx, held, refused, unasked) })
	})
	if err != nil {
		return "", err
	}
	return held.Data, refused
}

func (c change) settle(tx *audit.Tx, held dav.Object, refused error, unasked bool) (err error) {
	if latest, _ := changes.Get(tx, c.id()); latest.Seq == c.Seq { // a later change goes on waiting
		err = changes.Delete(tx, c.id())
	}
	if refused != nil && unasked {
		err = errors.Join(err, notices.Put(tx, c.id(), notice{ID: c.id(), Text: c.refusal(refused)}))
	}
	switch {
	case err != nil || refused != nil && !errors.Is(refused, dav.ErrChanged):
		return err
	case held.Data == "":
		return connections.Write(tx, c.Connection, nil, []string{c.Key})
	}
	copied := stored{Calendar: c.Calendar, ETag: held.ETag, Text: held.Data}
	return connections.Write(tx, c.Connection, []connections.Item{copied.item(c.Key)}, nil)
}
