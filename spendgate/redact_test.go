package spendgate

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"max/providers"
)

var private = []string{
	"kim.o'neil+news@mail.example.co.uk", "zoë@exämple.org", "kim at example dot org",
	"555-0142", "555.0142", "(212) 555-0142", "+1 (212) 555-0142", "+44 20 7946 0000",
	"06.12.34.56.78", "030/1234567", "212\u00a0555\u20130142", "０９０１２３４５６７８",
	"4111 1111 1111 1111", "4111-1111-1111-1111", "4111111111111111", "078-05-1120",
	"GB82 WEST 1234 5698 7654 32", "DE89370400440532013000",
	"five five five oh one four two",
}

var harmless = []string{
	"2031-03-09", "9.3.2031", "03/09/2031", "2031-03-09 14:30", "1914-1918",
	"3.14159265", "$1,250,000", "12345.67", "1908", "at 4:05 pm",
	"one two three", "@handle", "1234 * 5678", "[EMAIL_1]", "number_2",
}

func redactText(text string) (string, []Replacement) {
	p, hidden := redact(prompt{Messages: []providers.Message{{Text: text}}})
	return p.Messages[0].Text, hidden
}

func TestWhatIsReplaced(t *testing.T) {
	for _, value := range private {
		got, hidden := redactText("Try " + value + ", twice: " + value + ".")
		if len(hidden) != 1 || hidden[0].Value != value ||
			got != "Try "+hidden[0].Placeholder+", twice: "+hidden[0].Placeholder+"." {
			t.Errorf("%q became %q, hiding %v", value, got, hidden)
		}
	}
	for _, value := range harmless {
		if got, _ := redactText("See " + value + "."); got != "See "+value+"." {
			t.Errorf("%q became %q", value, got)
		}
	}
}

func TestRestoringUndoesRedacting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		part := rapid.OneOf(rapid.SampledFrom(private), rapid.SampledFrom(harmless), rapid.String())
		parts := rapid.SliceOf(part).Draw(t, "parts")
		text := strings.Join(parts, rapid.SampledFrom([]string{" ", ", ", "\n", " and "}).Draw(t, "between"))
		sent, hidden := redactText(text)
		for _, value := range private {
			if strings.Contains(sent, value) {
				t.Fatalf("%q is left in %q", value, sent)
			}
		}
		if back := restore(sent, hidden); back != text {
			t.Fatalf("%q came back as %q", text, back)
		}
	})
}

func TestEveryPartOfARequestIsRedacted(t *testing.T) {
	schema := json.RawMessage(`{"enum":["kim\u0040example.org"],"maximum":9007199254740991}`)
	original := prompt{
		System: "kim@example.org",
		Schema: schema,
		Tools:  []providers.Tool{{Description: "kim@example.org", Parameters: schema}},
		Messages: []providers.Message{
			{
				Role: providers.RoleAssistant,
				ToolCalls: []providers.ToolCall{{
					Arguments: json.RawMessage(`{"to":"a\nkim@example.org","phone":2125550142,"n":3}`),
				}},
			},
			{Role: providers.RoleTool, Text: "2125550142"}},
	}
	before := providers.Transcript(providers.Request(original))
	p, _ := redact(original)
	text := providers.Transcript(providers.Request(p))
	if strings.Contains(text, "example") || strings.Contains(text, "555") ||
		string(p.Schema) != `{"enum":["[EMAIL_1]"],"maximum":9007199254740991}` ||
		string(p.Messages[0].ToolCalls[0].Arguments) != `{"to":"a\n[EMAIL_1]","phone":"[NUMBER_1]","n":3}` {
		t.Error(text)
	}
	if providers.Transcript(providers.Request(original)) != before {
		t.Error("the original changed")
	}
}
