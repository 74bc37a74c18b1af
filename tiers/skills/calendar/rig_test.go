package calendar_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"max/providers/dav/davtest"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/skills/alarm"
	"max/tiers/skills/calendar"
	"max/tiers/skills/control"
	"max/tiers/skills/skilltest"
)

func TestMain(m *testing.M) { davtest.Main(m) }

const (
	agenda = "calendar.agenda"
	find   = "calendar.find"
	free   = "calendar.free"
	add    = "calendar.add"
	change = "calendar.change"
	cancel = "calendar.cancel"
	wipe   = "calendar.clear"
	undo   = "control.undo"
)

// rig is a conversation that starts at 10:00 UTC on Wednesday 4 March 2026.
type rig struct {
	*skilltest.Talk
	t        testing.TB
	services *connections.Service
}

func start(t testing.TB) rig {
	talk := skilltest.Open(t)
	services := connectionstest.New(talk.Log)
	t.Cleanup(services.Wait)
	config := calendar.Config{Log: talk.Log, Services: services, Now: func() time.Time { return talk.Now }}
	talk.Install(nil, calendar.New(config), alarm.New(talk.Log, nil), control.New(talk.Log))
	return rig{Talk: talk, t: t, services: services}
}

// ics makes a calendar of events, whose lines are written with "|" between them.
func ics(events ...string) string {
	text := "BEGIN:VCALENDAR|VERSION:2.0|PRODID:test|" + zone + "|BEGIN:VEVENT|" +
		strings.Join(events, "|END:VEVENT|BEGIN:VEVENT|") + "|END:VEVENT|END:VCALENDAR|"
	return strings.ReplaceAll(text, "|", "\r\n")
}

const (
	zone = "BEGIN:VTIMEZONE|TZID:Office|BEGIN:STANDARD|DTSTART:20000101T000000|TZOFFSETFROM:+0100|TZOFFSETTO:+0100|" +
		"END:STANDARD|END:VTIMEZONE"
	dentist = "UID:dentist|SUMMARY:Dentist|LOCATION:Mill Lane|X-KEPT:yes|" +
		"DTSTART:20260305T150000Z|DTEND:20260305T160000Z"
	standup = "UID:standup|SUMMARY:Standup|DTSTART;TZID=Office:20260302T100000|DURATION:PT15M|RRULE:FREQ=DAILY"
)

func (r rig) connect(c connections.Connection, secret string) {
	c.Kind = "calendar"
	connectionstest.Connect(r.t, r.services, c, secret)
}

func (r rig) connectFile(text string) string {
	path := filepath.Join(r.t.TempDir(), "club.ics")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
	r.connect(connections.Connection{Address: path}, "")
	return path
}

// connectServer connects a Radicale that has the events, each at home/UID.ics.
func (r rig) connectServer(events ...string) *davtest.Account {
	server := davtest.New(r.t)
	server.MakeCalendar("home")
	for _, event := range events {
		uid, _, _ := strings.Cut(strings.TrimPrefix(event, "UID:"), "|")
		server.Do("PUT", "home/"+uid+".ics", ics(event))
	}
	r.connect(connections.Connection{Address: server.URL, User: server.User}, davtest.Password)
	server.Requests()
	return server
}

func (r rig) refresh() connections.Counts {
	r.t.Helper()
	counts, err := r.services.Refresh(r.t.Context(), "calendar")
	if err != nil {
		r.t.Fatal(err)
	}
	return counts
}

// holds checks what the server has. A part that begins with "!" must be absent.
func (r rig) holds(server *davtest.Account, parts ...string) {
	r.t.Helper()
	r.services.Wait()
	all := server.Do("GET", "home/", "")
	for _, part := range parts {
		if words, absent := strings.CutPrefix(part, "!"); strings.Contains(all, words) == absent {
			r.t.Errorf("want %q, and the server has\n%s", part, all)
		}
	}
}
