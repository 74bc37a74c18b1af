package agent

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"max/tiers/runs/tools"
	"max/tiers/skills/list"
)

const (
	deepestSchema = 4
	withUnits     = `^[0-9]{1,3}([.][0-9])? (second|minute|hour)s?( [0-9]{1,2} (second|minute)s?)?$`
)

// schema is the part of JSON Schema that Ollama turns into a grammar.
type schema struct {
	Type       string   `json:"type,omitempty"`
	Enum       []any    `json:"enum,omitempty"`
	Pattern    string   `json:"pattern,omitempty"`
	Items      *schema  `json:"items,omitempty"`
	MinItems   int      `json:"minItems,omitempty"`
	Properties fields   `json:"properties,omitzero"`
	Required   []string `json:"required,omitempty"`
	AnyOf      []schema `json:"anyOf,omitempty"`
}

type field struct {
	name   string
	schema schema
}

// fields keep their order, which is the order in which the model must write them.
type fields []field

func (f fields) MarshalJSON() ([]byte, error) {
	parts := make([]string, len(f))
	for i, each := range f {
		parts[i] = string(encode(each.name)) + ":" + string(encode(each.schema))
	}
	return []byte("{" + strings.Join(parts, ",") + "}"), nil
}

func object(all ...field) schema {
	s := schema{Type: "object", Properties: append(fields{}, all...)}
	for _, each := range all {
		s.Required = append(s.Required, each.name)
	}
	return s
}

func callOf(tool string, args schema) schema {
	return object(field{"tool", schema{Enum: []any{tool}}}, field{"args", args})
}

func (a *Agent) outsideNamed(name string) (tools.Tool, bool) {
	all := tools.All(a.Log)
	if i := slices.IndexFunc(all, func(t tools.Tool) bool { return t.Name == name }); i >= 0 {
		return all[i], true
	}
	return tools.Tool{}, false
}

// describe gives a tool in a line, and its arguments as narrowly as the goal allows.
func (a *Agent) describe(s *state, name string) (help string, args schema) {
	own, builtIn := builtInNamed(name)
	if !builtIn {
		t, _ := a.outsideNamed(name)
		if args = simplify(t.Schema, s.Goal, 0); args.Type != "object" {
			args = object()
		}
		return gist(t.Description), args
	}
	var all []field
	for _, param := range own.params {
		each := schema{Type: "string"}
		switch {
		case param == "items":
			each = schema{Type: "array", Items: &schema{Type: "string"}, MinItems: 1}
		case s.Cloud:
		case param == "duration":
			each.Pattern = withUnits
		case param == "list" && name != "list.add":
			for _, view := range list.All(a.Log) {
				each.Enum = append(each.Enum, view.Name)
			}
		}
		all = append(all, field{param, each})
	}
	return own.help, object(all...)
}

// simplify keeps of a server's schema the required arguments, and the optional ones that the goal
// mentions. A path is one of the goal's, if those are all files.
func simplify(raw json.RawMessage, goal string, depth int) (s schema) {
	var given struct {
		Type       any
		Enum       []any
		Items      json.RawMessage
		Properties map[string]json.RawMessage
		Required   []string
	}
	if json.Unmarshal(raw, &given) != nil || depth > deepestSchema {
		return s
	}
	switch s.Type, _ = given.Type.(string); s.Type {
	case "array":
		s.Items = new(simplify(given.Items, goal, depth+1))
	case "object":
		names := given.Required
		for _, name := range slices.Sorted(maps.Keys(given.Properties)) {
			if !slices.Contains(names, name) && (len(given.Required) == 0 || slices.Contains(strings.Fields(strings.ToLower(goal)), strings.ToLower(name))) {
				names = append(names, name)
			}
		}
		s = object()
		for _, name := range names {
			each := simplify(given.Properties[name], goal, depth+1)
			if files := paths(goal); name == "path" && !slices.ContainsFunc(files, func(path string) bool { return filepath.Ext(path) == "" }) {
				for _, path := range files {
					each.Enum = append(each.Enum, path)
				}
			}
			s.Properties = append(s.Properties, field{name, each})
		}
		s.Required = given.Required
	default:
		s.Enum = given.Enum
	}
	return s
}
