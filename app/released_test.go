package app_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"max/audit"
)

// releasedFolder unpacks the data folder that release 0.1 wrote. That file is never made again. It
// has only the public half of its signing key, so the first commit makes a new one.
func releasedFolder(t testing.TB) string {
	t.Helper()
	home := t.TempDir()
	archive, err := zip.OpenReader(filepath.Join("testdata", "release-0.1.zip"))
	if err == nil {
		defer archive.Close()
		err = os.CopyFS(home, archive)
	}
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func TestTheFirstReleasesDataOpensWhole(t *testing.T) {
	p := newProgram(t, "MAX_HOME="+releasedFolder(t))
	for want, args := range map[string][]string{
		"The chain verifies":         {"audit", "verify"},
		"(erased)":                   {"audit", "log"},
		"Ada":                        {"config", "get", "wake.name"},
		"oats and honey":             {"ask", "what is on my shopping list"},
		"boiler":                     {"ask", "read my notes"},
		"6:30":                       {"ask", "what alarms do I have"},
		"paused":                     {"ask", "how long is left on the tea timer"},
		"Oslo":                       {"ask", "where do I live"},
		"Lyon":                       {"ask", "where did I use to live"},
		"lease.txt":                  {"audit", "log", "--action", "read"},
		"why is the sea salty":       {"approvals"},
		"draft a message to the vet": {"runs"},
	} {
		if got := p.run(args...); !strings.Contains(got, want) {
			t.Errorf("max %q lacks %q: %s", args, want, got)
		}
	}
	if rows := p.rows("list.add"); len(rows) != 1 || rows[0].Actor != audit.CommandLine {
		t.Fatalf("%+v", rows)
	}
	p.run("undo", strings.Fields(p.run("audit", "log", "--action", "list.add"))[0])
	p.run("audit", "verify")
}
