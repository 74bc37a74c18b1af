//go:build desktop

package window

import (
	"context"
	"log/slog"
	goruntime "runtime"
	"sync"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"max/app/core"
	"max/app/window/freedesktop"
	"max/audit"
)

type notifier interface {
	Notify(ctx context.Context, title, text string) error
}

// notify passes announcements to the desktop. A click on one raises the window.
func (s *shell) notify(ctx context.Context, notices <-chan core.Event) {
	open := sync.OnceValues(func() (notifier, error) {
		if goruntime.GOOS == "linux" {
			return freedesktop.NewNotifier(ctx, s.raise)
		}
		return newWailsNotifier(s.window, s.raise)
	})
	for notice := range notices {
		desktop, err := open()
		if err == nil {
			err = desktop.Notify(ctx, notice.Title, notice.Text)
		}
		if err != nil {
			slog.Warn("cannot show a desktop notification", "error", err)
		}
	}
}

type wailsNotifier struct{ window context.Context }

func newWailsNotifier(window context.Context, clicked func()) (notifier, error) {
	if err := runtime.InitializeNotifications(window); err != nil {
		return nil, err
	}
	runtime.OnNotificationResponse(window, func(runtime.NotificationResult) { clicked() })
	_, err := runtime.RequestNotificationAuthorization(window)
	return wailsNotifier{window}, err
}

func (n wailsNotifier) Notify(_ context.Context, title, text string) error {
	return runtime.SendNotification(n.window, runtime.NotificationOptions{ID: audit.NewID(), Title: title, Body: text})
}
