package testkit

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

const atspi = "org.a11y.atspi."

// AT-SPI's roles, and one of its states.
const (
	filler       = 20
	pushButton   = 43
	toggleButton = 62
	showing      = 1 << 25
)

// ScreenReader finds and presses the controls of real windows by name, through AT-SPI, so that
// a test knows no positions.
type ScreenReader struct {
	// Env makes a program offer its controls.
	Env []string

	t   testing.TB
	bus *dbus.Conn
}

type control struct {
	Program string
	Path    dbus.ObjectPath
}

// NewScreenReader starts AT-SPI's registry on a bus of its own. Call it before any other Bus.
func NewScreenReader(t testing.TB, display string) *ScreenReader {
	t.Helper()
	address := Bus(t)
	s := &ScreenReader{t: t, Env: []string{"AT_SPI_BUS_ADDRESS=" + address, "NO_AT_BRIDGE=0"}}
	Daemon(t, append(s.Env, "DISPLAY="+display), atspi+"Registry", "/usr/libexec/at-spi2-registryd")
	var err error
	if s.bus, err = dbus.Connect(address); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.bus.Close() })
	return s
}

// call fails for a control that has gone meanwhile.
func (s *ScreenReader) call(c control, method string, result any, args ...any) bool {
	ctx, cancel := context.WithTimeout(s.t.Context(), 20*time.Second)
	defer cancel()
	return s.bus.Object(c.Program, c.Path).CallWithContext(ctx, method, 0, args...).Store(result) == nil
}

func (s *ScreenReader) role(c control) (role uint32) {
	s.call(c, atspi+"Accessible.GetRole", &role)
	return role
}

// children includes a web view's page, which is in another process and so is not listed.
func (s *ScreenReader) children(c control) (all []control) {
	s.call(c, atspi+"Accessible.GetChildren", &all)
	var page control
	if len(all) == 0 && s.role(c) == filler && s.call(c, atspi+"Accessible.GetChildAtIndex", &page, int32(0)) &&
		strings.Contains(string(page.Path), "/webkit/") {
		return []control{page}
	}
	return all
}

func (s *ScreenReader) find(under control, wanted func(control) bool) (control, bool) {
	children := s.children(under)
	if i := slices.IndexFunc(children, wanted); i >= 0 {
		return children[i], true
	}
	for _, child := range children {
		if found, ok := s.find(child, wanted); ok {
			return found, true
		}
	}
	return control{}, false
}

var desktop = control{atspi + "Registry", "/org/a11y/atspi/accessible/root"}

// Press waits for a button whose name starts so, and presses it.
func (s *ScreenReader) Press(name string) {
	s.t.Helper()
	Eventually(s.t, "the button "+name, func() bool {
		button, found := s.find(desktop, func(c control) bool {
			var label string
			s.call(c, "org.freedesktop.DBus.Properties.Get", &label, atspi+"Accessible", "Name")
			return strings.HasPrefix(label, name) && slices.Contains([]uint32{pushButton, toggleButton}, s.role(c))
		})
		var pressed bool
		return found && s.call(button, atspi+"Action.DoAction", &pressed, int32(0)) && pressed
	})
}

// Read waits for a text to be shown.
func (s *ScreenReader) Read(text string) {
	s.t.Helper()
	Eventually(s.t, "the text "+text, func() bool {
		_, found := s.find(desktop, func(c control) bool {
			var shown string
			return s.implements(c, "Text") &&
				s.call(c, atspi+"Text.GetText", &shown, int32(0), int32(-1)) && strings.Contains(shown, text)
		})
		return found
	})
}

// Fill waits for a native text box to show, and puts text in it. Typing would race with its completions.
func (s *ScreenReader) Fill(text string) {
	s.t.Helper()
	Eventually(s.t, "a text box", func() bool {
		box, found := s.find(desktop, func(c control) bool {
			var states []uint32
			return s.implements(c, "EditableText") &&
				s.call(c, atspi+"Accessible.GetState", &states) && states[0]&showing != 0
		})
		var filled bool
		return found && s.call(box, atspi+"EditableText.SetTextContents", &filled, text) && filled
	})
}

func (s *ScreenReader) implements(c control, name string) bool {
	var names []string
	return s.call(c, atspi+"Accessible.GetInterfaces", &names) && slices.Contains(names, atspi+name)
}
