package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"max/internal/testkit"
)

// One parser serves every test, as its PDF engine takes seconds to compile.
var shared Parser

func parse(t *testing.T, name, content string) *Document {
	t.Helper()
	d, err := shared.Parse(t.Context(), name, []byte(content))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return d
}

func said(d *Document) string {
	var parts []string
	for _, p := range d.Passages {
		parts = append(parts, collapse(cmp.Or(p.Labelled, p.Text)))
	}
	return strings.Join(parts, " / ")
}

func zipped(parts ...string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for ; len(parts) > 0; parts = parts[2:] {
		part, _ := w.Create(parts[0])
		_, _ = part.Write([]byte(parts[1]))
	}
	_ = w.Close()
	return data.String()
}

func docx(body string) string {
	return zipped("word/document.xml", `<w:document xmlns:w="w"><w:body>`+body+`</w:body></w:document>`,
		"word/styles.xml", `<w:styles xmlns:w="w">`+
			`<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>`)
}

func epub(extra ...string) string {
	return zipped(append(extra,
		"META-INF/container.xml", `<container><rootfiles><rootfile full-path="b/p.opf"/></rootfiles></container>`,
		"b/p.opf", `<package><manifest><item id="x" href="a.xhtml" media-type="application/xhtml+xml"/>
			<item id="y" href="z%20z.xhtml" media-type="application/xhtml+xml"/></manifest>
			<spine><itemref idref="y"/><itemref idref="x"/></spine></package>`,
		"b/a.xhtml", "<p>Last</p>", "b/z z.xhtml", "<head><title/></head><p>First</p>")...)
}

// pdf has a page for each content stream. PDFium rebuilds the missing table of offsets.
func pdf(pages ...string) string {
	var objects, kids string
	for i, content := range pages {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write([]byte(content))
		_ = w.Close()
		kids += fmt.Sprintf("%d 0 R ", 3+2*i)
		objects += fmt.Sprintf("%d 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents %d 0 R"+
			"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"+
			"%[2]d 0 obj<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream endobj\n",
			3+2*i, 4+2*i, packed.Len(), &packed)
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"+
		"2 0 obj<</Type/Pages/Count %d/Kids[%s]>>endobj\n%strailer<</Root 1 0 R>>\n",
		len(pages), kids, objects)
}

func shown(text string) string { return "BT/F 12 Tf 50 700 Td(" + text + ")Tj ET\n" }

func TestFormats(t *testing.T) {
	cell := func(properties, text string) string {
		return "<w:tc><w:tcPr>" + properties + "</w:tcPr><w:p><w:r><w:t>" + text + "</w:t></w:r></w:p></w:tc>"
	}
	for _, c := range [][3]string{
		{"late.txt", strings.Repeat(" ", 2000) + "crème", "crème"},
		{"ansi.TXT", "cr\xe8me \x80 5", "crème € 5"},
		{"wide.txt", "\xff\xfeh\x00i\x00\r\x00\n\x00", "hi"},
		{"a.md", "# Shed\nkey **inside**\n\n```\n# code\n```\nPrices\n---\nItem|Cost\n-|-\nrake|9\n|hoe|\n\nEnd",
			"# Shed key **inside** ``` # code ``` / Prices / Item|Cost / Item: rake; Cost: 9 / Item: hoe / End"},
		{"a.html", `<title>T</title><nav>menu</nav><script>x()</script>` +
			`<p>Open <b>dai</b>ly<br>at&nbsp;9<p hidden>no<div style="display: none">no</div>`,
			"Open daily at 9"},
		{"b.html", "<table><tr><th>Day<th>Meal<th>Dish" +
			"<tr><td rowspan=2>Mon<td>lunch<td>soup<tr><td>supper<td>rice<tr><td colspan=2>Tue<td>pie</table>",
			"Day Meal Dish / Day: Mon; Meal: lunch; Dish: soup / " +
				"Day: Mon; Meal: supper; Dish: rice / Day: Tue; Dish: pie"},
		{"pairs.html", "<table><tr><td>Name<td>Ida<tr><td>Phone<td>555</table>", "Name Ida / Phone 555"},
		{"a.docx", docx(`<w:p><w:r><w:t>Rent is </w:t></w:r><w:del><w:r><w:delText>800</w:delText></w:r></w:del>` +
			`<w:ins><w:r><w:t>9</w:t><w:t>00</w:t></w:r></w:ins></w:p>
			<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr><w:r><w:t>Pets</w:t></w:r></w:p>`), "Rent is 900 / Pets"},
		{"b.docx", docx("<w:tbl><w:tr>" + cell("", "Day") + cell("", "Meal") + cell("", "Dish") + "</w:tr><w:tr>" +
			cell(`<w:gridSpan w:val="2"/>`, "Mon") + cell("", "soup") + "</w:tr><w:tr>" +
			cell("<w:vMerge/>", "") + cell("", "tea") + cell("", "bun") + "</w:tr></w:tbl>"),
			"Day Meal Dish / Day: Mon; Dish: soup / Day: Mon; Meal: tea; Dish: bun"},
		{"a.epub", epub(), "First / Last"},
		{"bare.csv", "rake,9\nhoe,7\n", "rake,9 / hoe,7"},
		{"inch.csv", "part,size\nnail,5\" long\n", "part,size / part: nail; size: 5\" long"},
	} {
		if got := said(parse(t, c[0], c[1])); got != c[2] {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, c[2])
		}
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const want = "Tool: rake, wide; Shed: north; Cost: 9,50 / Tool: hoe; Shed: south; Cost: 7"
	for _, content := range []string{
		"Tool,Shed,Cost\n\"rake, wide\",north,\"9,50\"\nhoe,south,7",
		"\ufeffTool;Shed;Cost\r\nrake, wide;north;9,50\r\n;;\r\n\r\nhoe;south;7\r\n",
		"Tool\tShed\tCost\rrake, wide\tnorth\t9,50\rhoe\tsouth\t7\r",
		"sep=|\nTool|Shed|Cost\nrake, wide|north|9,50\nhoe|south|7\n",
		"Garden tools, spring\nExported today\n\nTool, Shed, Cost\n\"rake,\n wide\", north, \"9,50\"\nhoe, south, 7\n",
		"Garden tools;;;;;;\n;;;;;;\n;Tool;Shed;Cost;;;\n;rake, wide;north;9,50;;;\n;hoe;south;7;;;\n",
		"Tools,,\nExported,today,\nTool,Shed,Cost\n\"rake, wide\",north,\"9,50\"\nhoe,south,7",
	} {
		if got := said(parse(t, "tools.csv", content)); !strings.HasSuffix(got, want) {
			t.Errorf("%q gave %s", content, got)
		}
	}
}

func TestPDFKeepsPagesAndOwnsUpToBlankOnes(t *testing.T) {
	d := parse(t, "a.pdf", pdf(shown("One"), "", shown("Three")))
	want := []Passage{{Page: 1, Text: "One"}, {Page: 3, Text: "Three"}}
	if !slices.Equal(d.Passages, want) || !strings.Contains(d.Note, "1 of its 3 pages") {
		t.Errorf("got %+v", d)
	}
}

func TestHungPDFIsStoppedAndTheNextIsRead(t *testing.T) {
	parse(t, "warm.pdf", pdf(shown("Warm")))
	shared.Patience = 200 * time.Millisecond
	_, err := shared.Parse(t.Context(), "slow.pdf", []byte(pdf(strings.Repeat(shown("again"), 400_000))))
	shared.Patience = 0
	if err == nil || !strings.Contains(err.Error(), "hung") {
		t.Errorf("got %v", err)
	}
	if got := said(parse(t, "next.pdf", pdf(shown("Next")))); got != "Next" {
		t.Errorf("got %q", got)
	}
}

func TestReasons(t *testing.T) {
	for _, c := range [][3]string{
		{"a.txt", " \n--\n", "no text"},
		{"a.txt", "h\x00i\x00", "save it as UTF-8"},
		{"a.csv", "a,b\n1,2\n\"3,4\n5,6\n", "line 3"},
		{"a.pdf", "plain words", "damaged"},
		{"a.pdf", pdf("0 0 9 9 re f"), "scan"},
		{"a.docx", "plain words", "damaged"},
		{"a.docx", docx("<w:p>"), "damaged"},
		{"a.docx", string(compoundFile), "password"},
		{"a.docx", docx(strings.Repeat("<w:sdt>", 5000)), "nested"},
		{"a.docx", docx(strings.Repeat(" ", largestPart)), "unpacks to more"},
		{"a.html", strings.Repeat("<div>", 100_000), "nested"},
		{"a.md", strings.Repeat("> ", 100_000) + "x", "nested"},
		{"a.epub", epub("META-INF/encryption.xml",
			`<encryption><EncryptedData>`+
				`<CipherData><CipherReference URI="b/a.xhtml"/></CipherData></EncryptedData></encryption>`), "locked"},
	} {
		if _, err := shared.Parse(t.Context(), c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %.30q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestDates(t *testing.T) {
	for _, c := range [][3]string{
		{"a.txt", "2023-05-04\nDentist tomorrow", "2023-05-04"},
		{"a.txt", "Shopping\nDate: Thursday, 4th May 2023\n\nmilk", "2023-05-04"},
		{"a.txt", "Bergen, May 4, 2023\nDear Ida", "2023-05-04"},
		{"a.txt", "24.05.2023\nmilk", "2023-05-24"},
		{"a.txt", "04/05/2023\nmilk", ""},
		{"a.txt", "Due: 2023-05-04\nThe lease ends on 4 May 2023.\nDate of birth: 1980-01-02", ""},
		{filepath.Join("2001-01-01", "note 2023_05_04.txt"), "milk", "2023-05-04"},
		{"a.md", "---\ntitle: Trip\ndate: 2023-05-04T10:00:00Z\n---\nWe leave tomorrow", "2023-05-04"},
		{"a.md", "# Notes from 4 May 2023\nmilk", "2023-05-04"},
		{"a.html", `<meta name="date" content="2023-05-04"><p>milk`, "2023-05-04"},
	} {
		if got := parse(t, c[0], c[1]).Date.Format(time.DateOnly); got != cmp.Or(c[2], "0001-01-01") {
			t.Errorf("%s %q: got %s", c[0], c[1], got)
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Ask Dr. Lind or J. Moe about the 3.5 m ladder.", " It is theirs."},
		{
			"The spare key is under the blue pot next to the garden shed",
			"\nWifi is on the fridge", "\n- milk", "\n- eggs",
		},
		{
			"The tenant shall pay the rent on the first working day of\nMarch and of every month that comes\nafter it.",
			" No pets.",
		},
	} {
		got := Sentences(strings.Join(want, ""))
		if !slices.EqualFunc(got, want, func(a, b string) bool { return a == strings.TrimSpace(b) }) {
			t.Errorf("got %q", got)
		}
	}
}

func TestPassagesAreTheFilesOwnWordsAndAllOfThem(t *testing.T) {
	piece := rapid.SampledFrom([]string{"word ", "Ünï. ", "\n", "\n\n", "# H\n", "- item",
		"a|b\n-|-\n", "|c|d|\n", "===\n", "```\n", "> ", "***\n",
		strings.Repeat("A long sentence goes on. ", 60), strings.Repeat("字", 900)})
	letters := func(text string) string { return regexp.MustCompile(`\PL`).ReplaceAllString(text, "") }
	rapid.Check(t, func(t *rapid.T) {
		text := "start " + strings.Join(rapid.SliceOfN(piece, 0, 14).Draw(t, "pieces"), "")
		d, err := shared.Parse(t.Context(), rapid.SampledFrom([]string{"a.md", "a.txt"}).Draw(t, "name"), []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var all string
		for _, p := range d.Passages {
			all += p.Text
			if !strings.Contains(collapse(text), collapse(p.Text)) || len(p.Text) > longestPassage+longestHeading+2 {
				t.Fatalf("%q is too long, or not in the file", p.Text)
			}
		}
		if letters(all) != letters(text) {
			t.Fatalf("words were lost or repeated: %q", all)
		}
	})
}

// The expected phrases are read from the set's own SOURCE.txt.
func TestPublicDocuments(t *testing.T) {
	dir := testkit.Data(t, "documents")
	source, _ := os.ReadFile(filepath.Join(dir, "SOURCE.txt"))
	entry := regexp.MustCompile(`(?m)^(\S+) \(\d+ bytes\).*\n.*\n.*\n  contains: (.*)`)
	entries := entry.FindAllStringSubmatch(string(source), -1)
	if len(entries) < 19 {
		t.Fatalf("only %d entries", len(entries))
	}
	for _, entry := range entries {
		name, contains := entry[1], entry[2]
		data, _ := os.ReadFile(filepath.Join(dir, name))
		d, err := shared.Parse(t.Context(), name, data)
		if strings.Contains(contains, "locked") || strings.Contains(contains, "OCR") && CheckOCR() != nil {
			reason := "scan"
			if strings.Contains(contains, "locked") {
				reason = "locked"
			}
			if err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%s: got %v, want %q", name, err, reason)
			}
			continue
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		phrases := regexp.MustCompile(`"(.*?)"`).FindAllStringSubmatch(contains, -1)
		if phrases == nil {
			phrases = [][]string{{"", contains}}
		}
		for _, phrase := range phrases {
			quotes := func(p Passage) bool { return strings.Contains(collapse(p.Text), phrase[1]) }
			if !slices.ContainsFunc(d.Passages, quotes) {
				t.Errorf("%s lacks %q", name, phrase[1])
			}
		}
	}
}
