package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// SharedActions is the one setting of MAX as an MCP server.
var SharedActions = define(Setting{
	Key:     "mcp.actions",
	Check:   actionNames,
	Loosens: longerList,
	Help:    "The actions that `max mcp` offers to other programs, with commas between. Empty offers none.",
})

var actionName = regexp.MustCompile(`^[a-z]+\.[a-z_]+$`)

func actionNames(value string) (string, error) {
	names := List(strings.ToLower(value))
	for _, name := range names {
		if !actionName.MatchString(name) {
			return "", fmt.Errorf("%q is not the name of an action, such as list.add", name)
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ","), nil
}
