package audit

import (
	"testing"
)

func TestAChainOfManyStretchesIsCheckedInOrder(t *testing.T) {
	defer func(bits int) { stretchBits = bits }(stretchBits)
	stretchBits = 1
	l := filled(t, 20)
	if report := must(l.Verify(t.Context())); report.Break != nil || report.Rows != 20 {
		t.Fatalf("%+v", report)
	}
	check(t, l.db.exec(`DELETE FROM audit_rows WHERE seq IN (8, 9); UPDATE audit_text SET body = '' WHERE seq = 17`))
	if broken := must(l.Verify(t.Context())).Break; broken == nil || broken.Seq != 8 {
		t.Fatal(broken)
	}
	must(l.Accept(t.Context(), CommandLine))
	if l = reopen(t, l); l.Broken() != nil {
		t.Fatal(l.Broken())
	}
}

func TestASecondTextForOneRowIsABreak(t *testing.T) {
	l := filled(t, 5)
	check(t, l.db.exec(`INSERT INTO audit_text SELECT * FROM audit_text WHERE seq = 3`))
	if broken := must(l.Verify(t.Context())).Break; broken == nil || broken.Seq != 3 {
		t.Fatal(broken)
	}
}
