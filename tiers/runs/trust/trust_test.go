package trust

import (
	"testing"

	"max/audit"
	"max/audit/audittest"
)

func TestApprovalsEarnAnOfferThatOnlyAPersonGrants(t *testing.T) {
	const tool = "disk/write_file"
	log := audittest.Open(t)
	record := func(verdict func(*audit.Tx, string) error) Standing {
		entry := audit.Entry{Actor: audit.Window, Action: "run.answer"}
		if _, err := log.Commit(entry, func(tx *audit.Tx) error { return verdict(tx, tool) }); err != nil {
			t.Fatal(err)
		}
		return Of(log, tool)
	}
	for _, next := range []Stage{Supervised, Trusted} {
		s := Of(log, tool)
		for before := s.Stage; s.Offer == ""; {
			if s = record(Approved); s.Stage != before || !s.Waits(true) || s.Approvals > 5 {
				t.Fatalf("%+v", s)
			}
		}
		refused := Set(log, audit.Max, tool, next) != nil && Set(log, audit.Voice, tool, next) != nil
		if s.Offer != next || !refused || Set(log, audit.Window, tool, next) != nil {
			t.Fatalf("the offer of %s: %+v", next, Of(log, tool))
		}
	}
	if s := Of(log, tool); s.Waits(true) || !s.Waits(false) {
		t.Errorf("only what has no undo should wait: %+v", s)
	}
	if err := MarkReadOnly(log, audit.Window, tool, true); err != nil || Of(log, tool).Waits(false) {
		t.Errorf("a trusted, read-only tool waits: %v", err)
	}
	if s := record(Overridden); s.Stage != Supervised || !s.Waits(false) {
		t.Errorf("after an override: %+v", s)
	}
	if Of(log, "list.add").Stage != Trusted {
		t.Error("a built-in skill does not start Trusted")
	}
}
