package actions

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// exactForms are the arguments that one in words makes needless.
var exactForms = map[string][]string{
	"when":     {"at", "until", "repeat", "wake", "link"},
	"duration": {"seconds"},
}

// SchemaInWords is Schema without the exact forms of what the action also takes in words. A local
// model copies words well, and gets a timestamp's year or a repeat's rule wrong.
func (a *Action) SchemaInWords() *jsonschema.Schema {
	schema := a.Schema().CloneSchemas()
	for words, exact := range exactForms {
		if schema.Properties[words] != nil {
			DropArguments(schema, exact...)
		}
	}
	return schema
}

// DropArguments takes some arguments out of a schema's copy.
func DropArguments(schema *jsonschema.Schema, names ...string) {
	isDropped := func(name string) bool { return slices.Contains(names, name) }
	for _, name := range names {
		delete(schema.Properties, name)
	}
	schema.Required = slices.DeleteFunc(slices.Clone(schema.Required), isDropped)
	schema.PropertyOrder = slices.DeleteFunc(slices.Clone(schema.PropertyOrder), isDropped)
}
