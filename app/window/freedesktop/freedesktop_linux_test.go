package freedesktop

import (
	"context"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"max/internal/testkit"
)

func TestATrayThatStartsLaterIsFound(t *testing.T) {
	panel, err := dbus.Connect(testkit.Bus(t))
	if err != nil {
		t.Fatal(err)
	}
	defer panel.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	found := make(chan bool)
	go func() { found <- AwaitTray(ctx) }()

	brief, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	if AwaitTray(brief) || HasTray() {
		t.Error("there is a tray before the panel has started")
	}
	if _, err := panel.RequestName(trayName, 0); err != nil {
		t.Fatal(err)
	}
	if !<-found || !HasTray() {
		t.Error("the tray was not found")
	}
}

func TestANotificationKeepsItsQuotesAndHoldsNoMarkup(t *testing.T) {
	const want = `It's "5" &lt;b&gt; R&amp;D`
	if got := markup.Replace(`It's "5" <b> R&D`); got != want {
		t.Errorf("got %s", got)
	}
}
