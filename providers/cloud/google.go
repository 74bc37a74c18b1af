package cloud

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"google.golang.org/genai"

	"max/providers"
)

// noSignature is Google's stand-in for the thought signature of a call that is replayed without its own.
const noSignature = "skip_thought_signature_validator"

func chatGoogle(
	ctx context.Context, to endpoint, req providers.Request, emit func(string),
) (response providers.Response, err error) {
	contents, err := googleContents(req.Messages)
	if err != nil {
		return response, err
	}
	// The SDK fills each of these from the environment if it is left empty.
	client, err := genai.NewClient(ctx, &genai.ClientConfig{
		APIKey:      to.key,
		Backend:     genai.BackendGeminiAPI,
		HTTPClient:  to.client,
		HTTPOptions: genai.HTTPOptions{BaseURL: to.address, APIVersion: "v1beta"},
	})
	if err != nil {
		return response, err
	}
	var finish genai.FinishReason
	var usage genai.GenerateContentResponseUsageMetadata
	for chunk, err := range client.Models.GenerateContentStream(ctx, to.model, contents, googleConfig(req)) {
		if err != nil {
			return response, err
		}
		usage = *cmp.Or(chunk.UsageMetadata, &usage)
		if chunk.PromptFeedback != nil && chunk.PromptFeedback.BlockReason != "" {
			finish = genai.FinishReason(chunk.PromptFeedback.BlockReason)
		}
		if len(chunk.Candidates) > 0 && chunk.Candidates[0] != nil {
			finish = cmp.Or(chunk.Candidates[0].FinishReason, finish)
			response.ToolCalls = readGoogleParts(chunk.Candidates[0].Content, response.ToolCalls, emit)
		}
	}
	if finish == "" {
		return response, errCutShort
	}
	response.Usage = providers.Usage{
		Input:       int(max(0, usage.PromptTokenCount-usage.CachedContentTokenCount) + usage.ToolUsePromptTokenCount),
		CachedInput: int(usage.CachedContentTokenCount),
		Output:      int(usage.CandidatesTokenCount + usage.ThoughtsTokenCount),
	}
	response.Truncated = finish == genai.FinishReasonMaxTokens
	if !response.Truncated && finish != genai.FinishReasonStop {
		return response, fmt.Errorf("%w (%s)", errDeclined, finish)
	}
	return response, nil
}

func readGoogleParts(content *genai.Content, calls []providers.ToolCall, emit func(string)) []providers.ToolCall {
	for _, part := range cmp.Or(content, &genai.Content{}).Parts {
		if part == nil || part.Thought {
			continue
		}
		emit(part.Text)
		if call := part.FunctionCall; call != nil {
			arguments := []byte("{}")
			if call.Args != nil {
				arguments, _ = json.Marshal(call.Args) // it was JSON
			}
			calls = append(calls, providers.ToolCall{
				ID:        cmp.Or(call.ID, fmt.Sprintf("call_%d", len(calls)+1)),
				Name:      call.Name,
				Arguments: arguments,
			})
		}
	}
	return calls
}

// googleConfig leaves the temperature at Google's default, below which its reasoning models can loop.
func googleConfig(req providers.Request) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{MaxOutputTokens: int32(req.MaxTokens)}
	if req.System != "" {
		config.SystemInstruction = genai.NewContentFromText(req.System, genai.RoleUser)
	}
	var functions []*genai.FunctionDeclaration
	for _, tool := range req.Tools {
		functions = append(functions, &genai.FunctionDeclaration{
			Name:                 tool.Name,
			Description:          tool.Description,
			ParametersJsonSchema: parameters(tool),
		})
	}
	if len(functions) > 0 {
		config.Tools = []*genai.Tool{{FunctionDeclarations: functions}}
	}
	if len(req.Schema) > 0 {
		config.ResponseMIMEType, config.ResponseJsonSchema = "application/json", req.Schema
	}
	return config
}

func googleContents(messages []providers.Message) (contents []*genai.Content, err error) {
	called := map[string]string{} // a result names its function, not only its call
	for _, message := range messages {
		next := &genai.Content{Role: genai.RoleUser}
		if message.Role == providers.RoleAssistant {
			next.Role = genai.RoleModel
		}
		if message.Role == providers.RoleTool {
			next.Parts = append(next.Parts, &genai.Part{FunctionResponse: &genai.FunctionResponse{
				ID:       message.ToolCallID,
				Name:     called[message.ToolCallID],
				Response: map[string]any{"output": message.Text},
			}})
		} else if message.Text != "" {
			next.Parts = append(next.Parts, genai.NewPartFromText(message.Text))
		}
		for _, call := range message.ToolCalls {
			arguments, err := object(call.Arguments)
			if err != nil {
				return nil, err
			}
			called[call.ID] = call.Name
			next.Parts = append(next.Parts, &genai.Part{ThoughtSignature: []byte(noSignature),
				FunctionCall: &genai.FunctionCall{ID: call.ID, Name: call.Name, Args: arguments}})
		}
		// The results of parallel calls belong in one message.
		if last := len(contents) - 1; last >= 0 && contents[last].Role == next.Role {
			contents[last].Parts = append(contents[last].Parts, next.Parts...)
		} else {
			contents = append(contents, next)
		}
	}
	return contents, nil
}
