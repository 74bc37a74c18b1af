package freedesktop

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	notifications     = "org.freedesktop.Notifications"
	notificationsPath = "/org/freedesktop/Notifications"
	icon              = "max-assistant"
	click             = "default" // the action of a notification's body
	daemonDeadline    = 10 * time.Second
	usualTime         = int32(-1) // how long a notification stays is the desktop's choice
)

// GNOME knows no numbered entities, so it would show an escaped apostrophe as &#39;.
var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// Notifier shows notifications. Wails's own cannot tell one that is dismissed from one that is clicked.
type Notifier struct {
	daemon dbus.BusObject
	shown  sync.Map // the ids of those that are still open
}

// NewNotifier calls clicked whenever the person clicks one of its notifications, until ctx ends.
func NewNotifier(ctx context.Context, clicked func()) (*Notifier, error) {
	bus, err := connect(ctx)
	if err != nil {
		return nil, err
	}
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(notifications)); err != nil {
		_ = bus.Close()
		return nil, err
	}
	n := &Notifier{daemon: bus.Object(notifications, notificationsPath)}
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	go n.follow(signals, clicked)
	return n, nil
}

func (n *Notifier) follow(signals <-chan *dbus.Signal, clicked func()) {
	for signal := range signals {
		if len(signal.Body) != 2 {
			continue
		}
		id, _ := signal.Body[0].(uint32)
		switch signal.Name {
		case notifications + ".NotificationClosed":
			n.shown.Delete(id)
		case notifications + ".ActionInvoked":
			if _, ours := n.shown.Load(id); ours {
				clicked()
			}
		}
	}
}

// Notify shows plain text. The daemon may have started, or changed, since the last time.
func (n *Notifier) Notify(ctx context.Context, title, text string) error {
	ctx, cancel := context.WithTimeout(ctx, daemonDeadline)
	defer cancel()
	var able []string
	if err := n.daemon.CallWithContext(ctx, notifications+".GetCapabilities", 0).Store(&able); err != nil {
		return err
	}
	if slices.Contains(able, "body-markup") {
		text = markup.Replace(text)
	}
	var id uint32
	err := n.daemon.CallWithContext(ctx, notifications+".Notify", 0,
		"MAX", uint32(0), icon, title, text, []string{click, "Open MAX"}, map[string]dbus.Variant{}, usualTime,
	).Store(&id)
	if err == nil {
		n.shown.Store(id, true)
	}
	return err
}
