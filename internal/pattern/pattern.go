// Package pattern matches whole sentences against phrasings such as
//
//	(set|start) [a|the] timer for {duration} [called {label:name}]
//
// Round brackets choose, square brackets are optional, <rule> inserts a named pattern, and
// {slot} or {slot:kind} takes one or more words.
package pattern

import (
	"fmt"
	"regexp"
	"strings"
)

// Pattern is a parsed phrasing: a sequence of parts.
type Pattern []part

// part is a literal word, a slot, or a choice of patterns.
type part struct {
	word       string
	slot, kind string
	choices    []Pattern
}

// Rules are the patterns that <rule> may name.
type Rules map[string]Pattern

var syntax = regexp.MustCompile(`[()\[\]|]|\{[^{}]*\}|<[^<>]*>|[^\s()\[\]|]+`)

// Parse reads a phrasing.
func Parse(text string, rules Rules) (Pattern, error) {
	p := parser{tokens: syntax.FindAllString(text, -1), rules: rules}
	choices, err := p.choices("")
	if err != nil {
		return nil, fmt.Errorf("%w in %q", err, text)
	}
	return Pattern{{choices: choices}}, nil
}

// Must is Parse for a phrasing in the source code.
func Must(text string) Pattern {
	p, err := Parse(text, nil)
	if err != nil {
		panic(err)
	}
	return p
}

type parser struct {
	tokens []string
	rules  Rules
}

func (p *parser) choices(closer string) ([]Pattern, error) {
	choices := []Pattern{nil}
	for {
		token := ""
		if len(p.tokens) > 0 {
			token, p.tokens = p.tokens[0], p.tokens[1:]
		}
		switch token {
		case closer:
			return choices, nil
		case "", ")", "]":
			return nil, fmt.Errorf("unbalanced bracket %q", closer+token)
		case "|":
			choices = append(choices, nil)
		default:
			parts, err := p.parts(token)
			if err != nil {
				return nil, err
			}
			choices[len(choices)-1] = append(choices[len(choices)-1], parts...)
		}
	}
}

func (p *parser) parts(token string) (parts Pattern, err error) {
	switch token[0] {
	case '(':
		choices, err := p.choices(")")
		return Pattern{{choices: choices}}, err
	case '[':
		choices, err := p.choices("]")
		return Pattern{{choices: append(choices, nil)}}, err
	case '{':
		slot, kind, typed := strings.Cut(strings.Trim(token, "{}"), ":")
		if !typed {
			kind = slot
		}
		return Pattern{{slot: slot, kind: kind}}, nil
	case '<':
		rule, ok := p.rules[token]
		if !ok {
			return nil, fmt.Errorf("unknown rule %s", token)
		}
		return rule, nil
	}
	for _, word := range Words(token) {
		parts = append(parts, part{word: word.Text})
	}
	return parts, nil
}

// Literals calls f with each fixed word of the pattern.
func (p Pattern) Literals(f func(word string)) {
	for _, part := range p {
		if part.word != "" {
			f(part.word)
		}
		for _, choice := range part.choices {
			choice.Literals(f)
		}
	}
}
