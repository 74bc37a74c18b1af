package contact

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"max/internal/problem"
	"max/providers/dav/davtest"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/skills/control"
	"max/tiers/skills/skilltest"
)

func TestMain(m *testing.M) { davtest.Main(m) }

func card(name string, lines ...string) string {
	return "BEGIN:VCARD\r\nVERSION:3.0\r\nUID:" + name + "\r\nFN:" + name + "\r\nN:;;;;\r\n" +
		strings.Join(append(lines, "END:VCARD\r\n"), "\r\n")
}

var people = map[string]string{
	"noor": card("Noor Haddad", "TEL;TYPE=CELL:07700 900111", "TEL;TYPE=WORK:0113 496 0002", "BDAY:1990-03-04",
		"EMAIL:noor@work.example", "ADR;TYPE=HOME:;;1 Elm St;Leeds;;LS1;", "X-KEPT:yes"),
	"ortiz": card("Sam Ortiz", "TEL:555 0101", "TITLE:Plumber"),
	"lee":   card("Sam Lee", "TEL:555 0102"),
	"zoe":   card("Zoë Müller", "NICKNAME:Mum", "EMAIL:zoe@home.example"),
}

func talk(t *testing.T) (*skilltest.Talk, *connections.Service) {
	k := skilltest.Open(t)
	services := connectionstest.New(k.Log)
	k.Install(nil, New(services).Skill(Elsewhere{}), control.New(k.Log))
	return k, services
}

func onRadicale(t *testing.T, services *connections.Service) *davtest.Account {
	account := davtest.New(t)
	account.MakeAddressBook("friends")
	for name, text := range people {
		account.Do(http.MethodPut, "friends/"+name+".vcf", text)
	}
	c := connections.Connection{Kind: kindName, Address: account.URL, User: account.User}
	if _, err := services.Check(t.Context(), c, "wrong"); problem.Of(err).Code != connections.WrongPassword {
		t.Errorf("a wrong password gave %v", err)
	}
	connectionstest.Connect(t, services, c, davtest.Password)
	return account
}

func TestLookingUp(t *testing.T) {
	k, services := talk(t)
	k.Expect("look up Noor in my contacts", findAction, "isn't connected", "max connect contacts")
	onRadicale(t, services)
	k.Expect("what's Noor's number?", findAction, "mobile 07700 900111; work 0113 496 0002")
	k.Expect("and her email address", findAction, "email address is noor@work.example")
	k.Expect("what about mum", findAction, "zoe@home.example")
	k.Expect("and her number", findAction, "Zoë Müller is in your contacts, but with no number")
	k.Expect("what is the work number for Noor", findAction, "0113", "!07700")
	k.Expect("where does Noor live", findAction, "1 Elm St, Leeds, LS1")
	k.Expect("when is Noor's birthday", findAction, "today, March 4, 1990")
	k.Expect("what's Sam's number", findAction, "Sam Lee or Sam Ortiz")
	k.Expect("Lee", findAction, "555 0102")
	k.Expect("what's my plumber's number", findAction, "Sam Ortiz's number is 555 0101")
	k.Expect("is Zoe in my contacts", findAction, "Zoë Müller is in")
	k.Expect("is Kit in my contacts", findAction, "can't find Kit")
	k.Expect("how many contacts do I have", listAction, "4 contacts")
	for _, forMemory := range []string{"what's my dentist's number", "when is Sam's birthday", "what's her number"} {
		k.Expect(forMemory, "")
	}
	if got := k.MustDo(findAction, `{"name": "+44 7700 900111"}`).Reply; !strings.HasPrefix(got, "Noor Haddad") {
		t.Error(got)
	}
}

func TestTheCopyFollowsTheServer(t *testing.T) {
	k, services := talk(t)
	account := onRadicale(t, services)
	account.Requests()
	counts, err := services.Refresh(t.Context(), kindName)
	fetches := func(request string) bool { return !strings.HasPrefix(request, "PROPFIND") }
	if err != nil || counts != (connections.Counts{}) || slices.ContainsFunc(account.Requests(), fetches) {
		t.Errorf("with nothing new: %+v, %v", counts, err)
	}
	account.Do(http.MethodDelete, "friends/lee.vcf", "")
	account.Do(http.MethodPut, "friends/ortiz.vcf", card("Sam Ortiz", "TEL:555 0199"))
	account.Fail(func(*http.Request) davtest.Fault { return davtest.CutOff })
	if _, err := services.Refresh(t.Context(), kindName); err == nil {
		t.Error("half an answer passed")
	}
	k.Expect("how many contacts do I have", listAction, "4 contacts", "I can't reach")
	account.Fail(nil)
	if _, err := services.Refresh(t.Context(), kindName); err != nil {
		t.Fatal(err)
	}
	k.Expect("what's Sam's number", findAction, "555 0199")
}

func TestAdding(t *testing.T) {
	k, services := talk(t)
	account := onRadicale(t, services)
	k.Expect("add Kit Roy to my contacts", addAction, "number or the email address?")
	k.Expect("five five five oh one two three", addAction, "Shall I add Kit Roy to your contacts, with 5550123?")
	k.Expect("yes", addAction, "Added Kit Roy")
	k.Expect("what's his number", findAction, "5550123")
	k.Say("add Noor to my contacts")
	k.Expect("noor at home dot example", addAction, "Shall I add noor@home.example to Noor Haddad")
	k.Expect("yes", addAction, "Added")
	stored := account.Do(http.MethodGet, "friends/noor.vcf", "")
	if !strings.Contains(stored, "noor@home.example") || !strings.Contains(stored, "X-KEPT:yes") {
		t.Error(stored)
	}
	if counts, err := services.Refresh(t.Context(), kindName); err != nil || counts.Added+counts.Removed > 0 {
		t.Errorf("the next refresh gave %+v, %v", counts, err)
	}
}

func TestAFile(t *testing.T) {
	k, services := talk(t)
	file := filepath.Join(t.TempDir(), "people.vcf")
	write := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(people["lee"] + people["lee"] + people["zoe"])
	connectionstest.Connect(t, services, connections.Connection{Kind: kindName, Address: file}, "")
	k.Expect("add Kit to my contacts", addAction, "only read")
	write(people["lee"][:30])
	if _, err := services.Refresh(t.Context(), kindName); problem.Of(err).Code != connections.BadAddress {
		t.Errorf("a file that is cut short gave %v", err)
	}
	k.Expect("list my contacts", listAction, "2 contacts: Sam Lee and Zoë Müller")
}

func TestSpokenAddress(t *testing.T) {
	for text, want := range map[string]string{
		"Kim.Lee@example.org.":                "Kim.Lee@example.org",
		"it's Kim dot Lee at example dot org": "kim.lee@example.org",
		"k i m 7 at example.org":              "kim7@example.org",
		"Noor at work":                        "",
		"the man at example dot org":          "",
	} {
		if got, ok := SpokenAddress(text); ok != (want != "") || ok && got != want {
			t.Errorf("%q gave %q, %t", text, got, ok)
		}
	}
}
