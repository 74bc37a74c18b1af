package api

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"max/app/core"
)

const actionTypesFile = "../../../frontend/src/actions.gen.ts"

func openCore(t *testing.T) *core.Core {
	t.Helper()
	t.Setenv("MAX_HOME", t.TempDir())
	c, err := core.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// An action that the file lacks is no fault: the page cannot call it, and a new skill needs no
// change to the window.
func TestActionTypesAreCurrent(t *testing.T) {
	written, _ := os.ReadFile(actionTypesFile) // checkGenerated reports the fault
	var out strings.Builder
	out.WriteString(heading + "export interface Actions {\n")
	for _, action := range openCore(t).Actions.All() {
		opening := fmt.Sprintf("  %q: {", action.Name)
		if *update || strings.Contains(string(written), opening) {
			args, result := typeOf(action.Schema(), "    "), typeOf(action.ResultSchema(), "    ")
			fmt.Fprintf(&out, "%s\n    args: %s;\n    result: %s;\n  };\n", opening, args, result)
		}
	}
	checkGenerated(t, actionTypesFile, out.String()+"}\n")
}

// typeOf writes a schema as a TypeScript type that begins on a line with this indent.
func typeOf(schema *jsonschema.Schema, indent string) string {
	kinds := schema.Types
	if len(kinds) == 0 {
		kinds = []string{schema.Type}
	}
	var union []string
	for _, kind := range slices.Backward(kinds) {
		switch kind {
		case "":
			kind = "unknown"
		case "integer":
			kind = "number"
		case "array":
			kind = "Array<" + typeOf(schema.Items, indent) + ">"
		case "object":
			kind = objectOf(schema, indent)
		}
		union = append(union, kind)
	}
	return strings.Join(union, " | ")
}

func objectOf(schema *jsonschema.Schema, indent string) string {
	if len(schema.Properties) == 0 {
		if values := schema.AdditionalProperties; values != nil && values.Not == nil {
			return "Record<string, " + typeOf(values, indent) + ">"
		}
		return "Record<string, never>"
	}
	var out strings.Builder
	inner := indent + "  "
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		optional := "?"
		if slices.Contains(schema.Required, name) {
			optional = ""
		}
		fmt.Fprintf(&out, "%s%s%s: %s;\n", inner, name, optional, typeOf(schema.Properties[name], inner))
	}
	return "{\n" + out.String() + indent + "}"
}
