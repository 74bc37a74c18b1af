package actions

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"max/internal/problem"
)

const longestArguments = 1 << 20 // bytes

var knownTypes = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[time.Time]():       {Type: "string", Format: "date-time"},
	reflect.TypeFor[json.RawMessage](): {},
}

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: knownTypes})
	if err != nil {
		panic(err) // a test makes the schemas of every action
	}
	if slices.Equal(schema.Types, []string{"null", "object"}) { // a result that is a pointer is never nil
		schema.Type, schema.Types = "object", nil
	}
	return schema
}

// argumentSchema gives each argument one type, without "or null", which many models cannot read.
func argumentSchema[A any]() *jsonschema.Schema {
	schema := schemaOf[A]()
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, property := range schema.Properties {
		if len(property.Types) == 2 && property.Types[0] == "null" {
			property.Type, property.Types = property.Types[1], nil
		}
	}
	return schema
}

// checked gives arguments that came from outside under their own names, if they fit the schema.
func (a *Action) checked(encoded json.RawMessage) (json.RawMessage, error) {
	if len(encoded) > longestArguments {
		return nil, badArguments(a.Name, errors.New("they are longer than 1 MiB"))
	}
	var args map[string]any
	if json.Unmarshal(encoded, &args) != nil {
		return nil, badArguments(a.Name, errors.New("they must be one JSON object"))
	}
	for name, value := range args {
		if value == nil {
			delete(args, name)
		}
	}
	for alias, name := range a.Aliases {
		if value, given := args[alias]; given && args[name] == nil {
			args[name] = value
			delete(args, alias)
		}
	}
	schema, err := a.Schema().Resolve(nil)
	if err != nil {
		return nil, err
	}
	if err := schema.Validate(args); err != nil {
		return nil, badArguments(a.Name, err)
	}
	return encode(args), nil
}

func badArguments(action string, cause error) error {
	return problem.New(BadArguments, "the arguments do not fit %s: %w", action, cause).
		Advise("`max actions %s` shows what it takes", action).
		With("action", action)
}
