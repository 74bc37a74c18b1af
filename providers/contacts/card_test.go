package contacts

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	const text = "BEGIN:VCARD\r\nVERSION:2.1\r\n" +
		"N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BC=\r\nller;Zo=C3=AB;;;\r\n" +
		"TEL;HOME:555 0100\r\nTEL;CELL;PREF:555 0101\r\nBDAY:--0229\r\nEND:VCARD\r\n" +
		"BEGIN:VCARD\nFN:Never finished\n" +
		"BEGIN:VCARD\nKIND:group\nFN:Book club\nEND:VCARD\n" +
		"BEGIN:VCARD\nVERSION:4.0\nFN:Ren\xe9 Roy\nORG:Roy\\, Sons;Sales\nitem1.EMAIL;TYPE=work:rene@ro\n y.example\n" +
		"TEL;VALUE=uri:tel:+1-555-0102;ext=4\nADR;LABEL=\"a:b\":;;1 Elm St\\nFlat 2;Leeds;;LS1;\n" +
		"BDAY;X-APPLE-OMIT-YEAR=1604:1604-03-09\nN:\nEND:VCARD"
	want := []Card{
		{
			Name:     "Zoë Müller",
			Phones:   []Detail{{Label: "mobile", Value: "555 0101"}, {Label: "home", Value: "555 0100"}},
			Birthday: "--02-29",
		},
		{
			Name:      "René Roy",
			Known:     []string{"Roy, Sons"},
			Phones:    []Detail{{Value: "+1-555-0102"}},
			Emails:    []Detail{{Label: "work", Value: "rene@roy.example"}},
			Addresses: []Detail{{Value: "1 Elm St, Flat 2, Leeds, LS1"}},
			Birthday:  "--03-09",
		},
	}
	if got := Parse(text); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAValueAddsNoLine(t *testing.T) {
	cards := Parse(Extended(Blank("1", "Ann; Lee\r\nTEL:1"), "555 0100\nEMAIL:x@evil.example", ""))
	if len(cards) != 1 || len(cards[0].Phones) != 1 || cards[0].Emails != nil || cards[0].Name != "Ann; Lee TEL:1" {
		t.Errorf("got %+v", cards)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("BEGIN:VCARD\nN:\\\nTEL:\nORG:;\nBDAY:-\nEND:VCARD")
	f.Fuzz(func(_ *testing.T, text string) { Parse(text) })
}
