package app_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"max/internal/testkit"
	"max/providers/mail/mailtest"
	"max/providers/wiki/wikitest"
)

// household is what surrounds a MAX in daily use: a screen, a mailbox, a calendar and a library.
type household struct {
	env         []string
	connections [][]string
}

func newHousehold(b *testing.B) household {
	b.Cleanup(mailtest.Stop)
	box := mailtest.New(b)
	box.Unread() // Dovecot makes the folder at the first login
	box.Flood(mailtest.Many(2000))
	var pages []wikitest.Page
	for n := range 1000 {
		title := fmt.Sprint("Lighthouse ", n)
		body := fmt.Sprintf("<p>%s is a tower on the coast. It was built in %d.</p>", title, 1700+n%300)
		pages = append(pages, wikitest.Page{Title: title, Body: body})
	}
	archive := filepath.Join(b.TempDir(), "lighthouses.zim")
	wikitest.Archive(b, archive, pages)
	return household{
		env: []string{"DISPLAY=" + testkit.Display(b), "MAX_TEST_PASSWORD=" + mailtest.Password},
		connections: [][]string{
			{"connect", "mail", "imap://" + box.Plain, "--user", box.User, "--password-env", "MAX_TEST_PASSWORD"},
			{"connect", "calendar", largeCalendar(b, 1000)},
			{"connect", "library", archive},
		},
	}
}

// longConversation mixes questions for the model with requests for skills.
var longConversation = []string{
	"why do leaves change colour", "add milk to my shopping list", "what is a black hole", "what time is it",
	"how do magnets work", "remember that my locker is number twelve", "what is twelve times nine",
	"why is the sea salty", "what's on my shopping list", "how do planes stay up", "which locker is mine",
	"what do pandas eat", "take a note that the gutter needs clearing", "how does yeast make bread rise",
	"what's the date", "what causes thunder", "how many grams are in an ounce", "add eggs to my shopping list",
	"why do we yawn", "thanks", "what is a glacier", "read my notes", "what day is it tomorrow", "what's on my lists",
}

// moveIn connects a program, and gives the command that opens its window and prints its spoken turns.
// If late, that command first types a long conversation.
func (h household) moveIn(p *program, late bool) (command []string) {
	p.env = append(p.env, h.env...)
	for _, connect := range h.connections {
		p.run(connect...)
	}
	p.run("config", "set", "wake.follow_up_seconds", "0")
	const script = `"$0" & while [ ! -S "$MAX_HOME/max.sock" ]; do sleep 0.1; done
		for text; do "$0" ask "$text" >/dev/null; done
		"$0" listen --json`
	command = []string{"sh", "-c", script, binary(p.t)}
	if late {
		command = append(command, longConversation...)
	}
	return command
}
