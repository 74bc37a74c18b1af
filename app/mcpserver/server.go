// Package mcpserver offers MAX's actions to other programs, as the tools of an MCP server.
// It holds no data and decides nothing: the guard of the actions refuses what is not switched on.
package mcpserver

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"sync"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"max/tiers/actions"
	"max/tiers/turn"
)

const longestClientName = 60 // characters

// Offer is an action that the person has switched on.
type Offer struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Risk        actions.Risk    `json:"risk"`
	Schema      json.RawMessage `json:"schema"`
}

// Max reaches MAX anew for each request, so a client that stays open never holds the data folder.
type Max interface {
	Offers(ctx context.Context) ([]Offer, error)
	Call(ctx context.Context, client string, call actions.Call) (turn.Record, error)
}

type server struct {
	*mcp.Server
	max Max

	mu      sync.Mutex
	offered map[string]bool
}

// Serve answers one client until it closes its end, or ctx ends.
func Serve(ctx context.Context, m Max, version string, in io.Reader, out io.Writer) error {
	s := &server{max: m, offered: map[string]bool{}}
	s.Server = mcp.NewServer(&mcp.Implementation{Name: "max", Title: "MAX", Version: version}, &mcp.ServerOptions{
		Instructions: "MAX is the person's own assistant. It offers only what they have switched on " +
			"in its settings, or with `max mcp allow ACTION`.",
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}},
	})
	s.AddReceivingMiddleware(s.refreshing)
	return s.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}})
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// refreshing reads what is switched on before the tools are listed, or an unknown one is called.
func (s *server) refreshing(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		call, calls := request.(*mcp.CallToolRequest)
		if method == "tools/list" || calls && !s.offers(call.Params.Name) {
			if err := s.refresh(ctx); err != nil {
				return nil, err
			}
		}
		return next(ctx, method, request)
	}
}

func (s *server) offers(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.offered[name]
}

func (s *server) refresh(ctx context.Context) error {
	offers, err := s.max.Offers(ctx)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.offered
	s.offered = map[string]bool{}
	for _, offer := range offers {
		s.offered[offer.Name] = true
		if !before[offer.Name] {
			s.AddTool(tool(offer), s.call)
		}
	}
	for name := range before {
		if !s.offered[name] {
			s.RemoveTools(name)
		}
	}
	return nil
}

func tool(offer Offer) *mcp.Tool {
	return &mcp.Tool{
		Name:        offer.Name,
		Description: offer.Description,
		InputSchema: offer.Schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: offer.Risk == actions.Read},
	}
}

func (s *server) call(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	call := actions.Call{Action: request.Params.Name, Args: request.Params.Arguments}
	record, err := s.max.Call(ctx, nameOf(request.ClientInfo()), call)
	if err != nil {
		return nil, err
	}
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: record.Reply}}}
	if result.IsError = record.Error != nil; !result.IsError {
		result.StructuredContent = record.Result
		result.Content = append(result.Content, &mcp.TextContent{Text: string(record.Result)})
	}
	return result, nil
}

// nameOf makes the name that a client gives itself fit for the audit log, which keeps it for good.
func nameOf(client *mcp.Implementation) string {
	if client == nil {
		return "unnamed"
	}
	words := strings.FieldsFunc(client.Name, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	name := []rune(strings.Join(words, " "))
	if len(name) == 0 {
		return "unnamed"
	}
	return string(name[:min(len(name), longestClientName)])
}
