package draft

import (
	"context"
	"errors"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/providers"
)

const (
	mostTokens = 300
	mostNamed  = 4 // of the words that a draft leaves out
)

var errMadeUp = errors.New("the model wrote only things that you did not say; tell me what the message should say")

// task is one draft to write.
type task struct {
	prompt providers.Request
	bounds bounds
	// old is the text to be changed, if there is one.
	old string
	// whole refuses a draft that had to be cut short, which may have lost its request.
	whole bool
	// remark goes with the model's draft.
	remark string
	// plain is made of the person's words alone, for when the model's will not do. It may be empty.
	plain Written
}

// Written is a draft. Its JSON is a stored format.
type Written struct {
	Text string `json:"text,omitempty"`
	// Model is the one that was asked, even if its words were not used.
	Model string `json:"model,omitempty"`
	// Remark is what the person should know as they review it.
	Remark string `json:"remark,omitempty"`
}

// write gives as much of the model's draft as keeps within the bounds, or else the plain one.
// None of it can be said sooner, since only the whole shows that nothing is missing.
func (t task) write(ctx context.Context, model providers.Model) (Written, error) {
	text, name, err := t.generate(ctx, model)
	if err != nil {
		return Written{}, err
	}
	lost, bearable := t.bounds.lost(text)
	if unchanged := t.old != "" && pattern.Plain(text) == pattern.Plain(t.old); bearable && !unchanged {
		return Written{Text: text, Model: name, Remark: t.remark + leftOut(lost)}, nil
	}
	if t.plain.Text == "" {
		return Written{}, errMadeUp
	}
	t.plain.Model = name
	return t.plain, nil
}

// generate stops the model at the first sentence that strays.
func (t task) generate(ctx context.Context, model providers.Model) (text, name string, err error) {
	writing, stop := context.WithCancel(ctx)
	defer stop()
	request, strayed, checked := t.prompt, false, 0
	request.MaxTokens = mostTokens + len(t.old)/3
	var soFar strings.Builder
	response, err := model.Chat(writing, request, func(piece string) {
		soFar.WriteString(piece)
		if whole := finished(soFar.String()); len(whole) > checked && !strayed {
			checked = len(whole)
			if text, strayed = t.bounds.within(whole); strayed {
				stop()
			}
		}
	})
	switch {
	case strayed && t.whole:
		return "", response.Model, ctx.Err()
	case strayed:
		return text, response.Model, ctx.Err()
	case response.Truncated:
		text, _ = t.bounds.within(finished(response.Text))
	default:
		text, _ = t.bounds.within(sentences(straight(response.Text)))
	}
	return text, response.Model, err
}

func finished(text string) []string {
	all := sentences(straight(text))
	return all[:len(all)-1]
}

func straight(text string) string { return strings.ReplaceAll(text, "’", "'") }

func leftOut(words []string) string {
	if len(words) == 0 || len(words) > mostNamed {
		return ""
	}
	for i, word := range words {
		words[i] = "“" + word + "”"
	}
	return "It leaves out " + phrase.Join(words) + "."
}

// shown is a prompt with worked examples, which a small model follows better than it does instructions.
// Apostrophes are curled as in a conversation, or an imported model writes "it' s".
func shown(instructions string, turns ...string) providers.Request {
	request := providers.Request{System: instructions}
	for i, text := range turns {
		message := providers.Message{Role: providers.RoleUser, Text: strings.ReplaceAll(text, "'", "’")}
		if i%2 == 1 {
			message.Role = providers.RoleAssistant
		}
		request.Messages = append(request.Messages, message)
	}
	return request
}
