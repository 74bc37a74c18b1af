package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport lists, for each top-level place, the other places that it may import.
var mayImport = map[string][]string{
	".":          {"app"},
	"app":        {"voice", "tiers", "retrieval", "spendgate", "providers", "audit", "internal"},
	"voice":      {"internal"},
	"tiers":      {"retrieval", "spendgate", "providers", "audit", "internal"},
	"retrieval":  {"audit", "internal"},
	"spendgate":  {"providers", "audit", "internal"},
	"providers":  {"internal"},
	"audit":      {"internal"},
	"supervisor": {},
	"internal":   {},
	"build":      {},
}

// onlyFrom lists what has a single importer.
var onlyFrom = map[string]string{
	"github.com/wailsapp": "app",
	"github.com/duckdb":   "audit",
	"max/providers/cloud": "spendgate",
}

// The stand-in for the paid providers serves tests, and the bridge that the window's tests talk to.
const (
	standIn = "max/providers/cloud/standin"
	bridge  = "app/window/bridge"
)

func within(name, root string) bool { return name == root || strings.HasPrefix(name, root+"/") }

func place(dir string) string {
	top, _, _ := strings.Cut(dir, "/")
	return top
}

func thirdParty(target string) bool { return strings.Contains(place(target), ".") }

// forTests reports whether dir is a package that only tests may import. It has their freedom.
func forTests(dir string) bool {
	return within(dir, "internal/testkit") || strings.HasSuffix(dir, "test")
}

// objection says why the package in dir may not import target, or is empty.
func objection(dir, target string) string {
	if within(target, standIn) {
		if dir == bridge {
			return ""
		}
		return "only tests and the bridge may"
	}
	from := place(dir)
	for root, importer := range onlyFrom {
		if within(target, root) && from != importer && !within("max/"+dir, root) {
			return "only " + importer + " may"
		}
	}
	own, ours := strings.CutPrefix(target, "max/")
	switch {
	case ours && forTests(own):
		return "only tests may"
	case ours && place(own) != from && !slices.Contains(mayImport[from], place(own)):
		return "it is not in the import table"
	case from == "supervisor" && (target == "C" || thirdParty(target) && !within(target, "golang.org/x/sys")):
		return "the supervisor has only the standard library and x/sys"
	}
	return ""
}

func setsEnvironmentLate(file *ast.File) (late bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		if member, ok := node.(*ast.SelectorExpr); ok && member.Sel.Name == "Setenv" {
			late = true
		}
		function, ok := node.(*ast.FuncDecl)
		return !ok || function.Name.Name != "init"
	})
	return late
}

// TestLayout reads the source itself, so it covers the files of every platform.
func TestLayout(t *testing.T) {
	documented := map[string]bool{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		dir := path.Dir(filepath.ToSlash(name))
		documented[dir] = documented[dir] || file.Doc.Text() != ""
		for _, spec := range file.Imports {
			target, _ := strconv.Unquote(spec.Path.Value)
			if why := objection(dir, target); why != "" && !forTests(dir) {
				t.Errorf("%s imports %s: %s", name, target, why)
			}
		}
		if setsEnvironmentLate(file) && !forTests(dir) && dir != bridge {
			t.Errorf("%s calls os.Setenv outside init, which frees the environment under C's readers", name)
		}
		return nil
	})
	if err != nil || len(documented) == 0 {
		t.Fatalf("found %d packages: %v", len(documented), err)
	}
	for dir, ok := range documented {
		if !ok {
			t.Errorf("%s has no package comment", dir)
		}
		if _, known := mayImport[place(dir)]; !known {
			t.Errorf("%s is outside the fixed top-level places", dir)
		}
	}
}

func TestLayoutRulesCatchBreaches(t *testing.T) {
	for _, breach := range [][2]string{
		{".", "max/tiers"},
		{".", "github.com/wailsapp/wails/v2"},
		{"voice/asr", "max/audit"},
		{"internal/paths", "max/providers"},
		{"app", "max/providers/cloud"},
		{"providers/ollama", "max/providers/cloud/openai"},
		{"app", "max/internal/testkit"},
		{"retrieval", "github.com/duckdb/duckdb-go/v2"},
		{"supervisor", "C"},
		{"supervisor", "github.com/gofrs/flock"},
		{"tiers/agent", standIn},
		{"spendgate", standIn},
		{"providers/cloud", standIn},
		{bridge, "max/providers/cloud"},
	} {
		if objection(breach[0], breach[1]) == "" {
			t.Errorf("%s is allowed to import %s", breach[0], breach[1])
		}
	}
}
