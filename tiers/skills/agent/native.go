package agent

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/providers"
	"max/tiers/actions"
	"max/tiers/runs"
)

const longestCloudResult = 16 << 10 // bytes

func (s *state) cloudResults() (results []string) {
	for _, made := range s.Made {
		results = append(results, clip(made.Result, longestCloudResult))
	}
	return results
}

// native is the request for a model that has its own way to call tools. results are those of the calls made.
func (a *agent) native(s *state, results []string) providers.Request {
	request := providers.Request{
		System: "Reach the user's goal with the tools, then tell the outcome in one or two spoken sentences. " +
			rules + " Today is " + time.Now().Format("Monday, January 2, 2006") + ".",
		Messages: []providers.Message{{Role: providers.RoleUser, Text: s.Goal + s.firstMove()}},
	}
	for _, o := range s.Offered {
		tool := a.nativeTool(s, o.Name)
		tool.Name = s.wireName(o.Name)
		request.Tools = append(request.Tools, tool)
	}
	asking := 0 // the message that made the calls of one step
	for i, made := range s.Made {
		if i == 0 || s.Made[i-1].Step != made.Step {
			asking = len(request.Messages)
			request.Messages = append(request.Messages, providers.Message{Role: providers.RoleAssistant})
		}
		id := cmp.Or(made.ID, fmt.Sprint("call_", i))
		asked := providers.ToolCall{ID: id, Name: s.wireName(made.Tool), Arguments: made.Args, Replay: made.Replay}
		request.Messages[asking].ToolCalls = append(request.Messages[asking].ToolCalls, asked)
		request.Messages = append(request.Messages, providers.Message{
			Role:       providers.RoleTool,
			ToolCallID: id,
			Text:       results[i],
		})
	}
	return request
}

// firstMove names the tool that the goal opens with. Without it, a small model goes straight to the deed.
func (s *state) firstMove() string {
	for _, o := range s.Offered {
		if o.Opens && !s.Cloud {
			return "\nCall " + s.wireName(o.Name) + " first. With its result, call the next tool."
		}
	}
	return ""
}

// nativeTool gives a tool's own description and schema.
func (a *agent) nativeTool(s *state, name string) providers.Tool {
	if t, ok := a.serverTool(name); ok && s.Cloud {
		return providers.Tool{Description: clip(t.Description, longestResult), Parameters: t.Schema}
	} else if ok {
		return providers.Tool{Description: gist(t.Description), Parameters: t.Schema}
	}
	action := a.Actions.Get(name)
	if action == nil { // it has gone since the run began
		return providers.Tool{Parameters: encode(object())}
	}
	args := action.Schema().CloneSchemas()
	if s.Native && !s.Cloud {
		args = action.SchemaInWords()
	}
	if name == cite {
		actions.DropArguments(args, sourceArgument)
	}
	args.AdditionalProperties = nil // not every provider takes it
	return providers.Tool{Description: action.Description, Parameters: encode(args)}
}

var unsendable = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// wireName is a tool's name as every provider takes it. Its place among the offers keeps it apart from others.
func (s *state) wireName(tool string) string {
	name := unsendable.ReplaceAllString(tool, "_")
	for i, o := range s.Offered {
		if o.Name == tool {
			break
		}
		if unsendable.ReplaceAllString(o.Name, "_") == name || len(name) > 60 {
			name = fmt.Sprintf("%.56s_%d", name, i)
		}
	}
	return fmt.Sprintf("%.64s", name)
}

// takeNative reads the reply to a native request, and names the next step.
func (s *state) takeNative(c *runs.Context, response providers.Response) string {
	s.Steps++
	lines := []string{response.Text}
	for _, asked := range response.ToolCalls {
		next := call{ID: asked.ID, Step: s.Steps, Tool: asked.Name, Args: asked.Arguments, Replay: asked.Replay}
		for _, o := range s.Offered {
			if s.wireName(o.Name) == asked.Name {
				next.Tool = o.Name
			}
		}
		s.Pending, lines = append(s.Pending, next), append(lines, next.String())
	}
	if !s.Cloud && slices.ContainsFunc(s.Pending, s.mayMake) { // a deed beside its lookup has made-up arguments
		s.Pending = slices.DeleteFunc(s.Pending, func(next call) bool { return !s.mayMake(next) })
	}
	c.Output = strings.TrimSpace(strings.Join(lines, "\n"))
	if len(s.Pending) > 0 {
		return stepAct
	}
	s.Answer = strings.TrimSpace(response.Text)
	return stepReport
}
