package document

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func wantSaid(t *testing.T, name, content, want string) *Document {
	t.Helper()
	d := parse(t, name, content)
	if got := said(d); got != want {
		t.Errorf("%s:\n got %s\nwant %s", name, got, want)
	}
	return d
}

func openDocument(styles, body string) string {
	return zipped("content.xml", `<document-content><automatic-styles>`+styles+`</automatic-styles><body>`+body+
		`</body></document-content>`)
}

func slides(bodies ...string) string {
	var list, links string
	var parts []string
	for i, body := range bodies { // stored in the other order
		list += fmt.Sprintf(`<sldId id="%d" r:id="r%d"/>`, 256+i, i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Target="slides/slide%d.xml"/>`, i, len(bodies)-i)
		parts = append(parts, fmt.Sprintf("ppt/slides/slide%d.xml", len(bodies)-i), "<sld>"+body+"</sld>")
	}
	return zipped(append(parts, "ppt/presentation.xml", `<p xmlns:r="r"><sldIdLst>`+list+`</sldIdLst></p>`,
		"ppt/_rels/presentation.xml.rels", "<Relationships>"+links+"</Relationships>")...)
}

func TestStruckAndRaisedText(t *testing.T) {
	const want = "The van takes 9² crates."
	run := func(look, text string) string { return "<w:r><w:rPr>" + look + "</w:rPr><w:t>" + text + "</w:t></w:r>" }
	for name, content := range map[string]string{
		"a.html": `<p>The van takes <s>5</s><del>6</del><b style="text-decoration: line-through">7</b>` +
			`9<sup><a href="#n">2</a></sup> crates.`,
		"a.md": "The van takes ~~5 or 6~~ 9<sup>2</sup> crates.",
		"a.docx": docx("<w:p><w:pPr><w:rPr><w:strike/></w:rPr></w:pPr>" + run("", "The van takes ") +
			run("<w:strike/>", "5") + run("<w:dstrike/>", "6") + run("<w:vanish/>", "7") +
			run(`<w:strike w:val="0"/>`, "9") + run(`<w:vertAlign w:val="superscript"/>`, "2") +
			"<w:r><w:t> crates.</w:t></w:r></w:p>"),
		"a.odt": openDocument(`<style name="x"><text-properties text-line-through-style="solid"/></style>`+
			`<style name="up"><text-properties text-position="super 58%"/></style>`,
			`<text><p>The van takes <span style-name="x">5</span>9`+
				`<span style-name="up">2</span><s/>crates.</p></text>`),
		"a.pptx": slides(`<sp><p><r><t>The van takes </t></r><r><rPr strike="sngStrike"/><t>5</t></r><r><t>9</t></r>` +
			`<r><rPr baseline="30000"/><t>2</t></r><r><t> crates.</t></r></p></sp>`),
		"a.pdf": pdf("BT/F 12 Tf 50 700 Td(The van takes 9)Tj/F 8 Tf 4 Ts(2)Tj/F 12 Tf 0 Ts( crates.)Tj ET"),
	} {
		wantSaid(t, name, content, want)
	}
	wantSaid(t, "code.md", "Type `~~a~~` here", "Type `~~a~~` here")
}

func TestListsKeepTheirNumbers(t *testing.T) {
	item := func(properties, text string) string {
		return "<w:p><w:pPr>" + properties + "</w:pPr><w:r><w:t>" + text + "</w:t></w:r></w:p>"
	}
	const styled = `<w:pStyle w:val="Steps"/>`
	const want = "1. Drain 2. Rinse a) twice 3. Dry 1. Store"
	wantSaid(t, "a.docx", zipped(
		"word/document.xml", `<w:document xmlns:w="w">`+item(styled, "Drain")+item(styled, "Rinse")+
			item(`<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>`, "twice")+item(styled, "Dry")+
			item(`<w:numPr><w:numId w:val="2"/></w:numPr>`, "Store")+`</w:document>`,
		"word/styles.xml", `<styles><style styleId="Base"><pPr><numPr><numId val="1"/></numPr></pPr></style>
			<style styleId="Steps"><basedOn val="Base"/></style></styles>`,
		"word/numbering.xml", `<numbering><abstractNum abstractNumId="7">
			<lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
			<lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="%2)"/></lvl></abstractNum>
			<num numId="1"><abstractNumId val="7"/></num><num numId="2"><abstractNumId val="7"/>
			<lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num></numbering>`), want)
	wantSaid(t, "a.odt", openDocument(`<list-style name="L">
			<list-level-style-number level="1" num-format="1" num-suffix="."/>
			<list-level-style-number level="2" num-format="a" num-suffix=")"/></list-style>`,
		`<text><list style-name="L"><list-item><p>Drain</p></list-item><list-item><p>Rinse</p>
			<list><list-item><p>twice</p></list-item></list></list-item><list-item><p>Dry</p></list-item></list>
			<list style-name="L"><list-item><p>Store</p></list-item></list></text>`), want)
	wantSaid(t, "a.html", "<ol start=4><li><p>Drain<li>Rinse<ol type=i><li>twice</ol></ol>",
		"4. Drain 5. Rinse i. twice")
}

func TestFilledPDFForm(t *testing.T) {
	widget := func(id int, rest string) string {
		return fmt.Sprintf("%d 0 obj<</Type/Annot/Subtype/Widget/Rect[9 %[1]d0 90 %[1]d9]%s>>endobj\n", id, rest)
	}
	const fields = "[20 0 R 21 0 R 22 0 R]"
	form := strings.NewReplacer("/Type/Catalog", "/Type/Catalog/AcroForm<</Fields"+fields+">>",
		"/Type/Page/", "/Type/Page/Annots"+fields+"/",
		"trailer", widget(20, "/FT/Tx/T(memberNumber)/V(QT-77)")+widget(21, "/FT/Tx/T(f2)/TU(Boat name:)/V(Puffin)")+
			widget(22, "/FT/Tx/T(Blank)")+"trailer").Replace(pdf(shown("Mooring")))
	wantSaid(t, "a.pdf", form, "Mooring member Number: QT-77 Boat name: Puffin")
}

func workbookOf(t *testing.T, fill func(f *excelize.File), rows ...[]any) string {
	t.Helper()
	f := excelize.NewFile()
	for i, cells := range rows {
		_ = f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &cells)
	}
	fill(f)
	data, err := f.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestTwoRowHeaders(t *testing.T) {
	want := []string{"Room", "Summer Day", "Summer Night", "Winter Day", "Winter Night"}
	cells := func(texts ...string) (row string) {
		for _, text := range texts {
			row += "<table-cell><p>" + text + "</p></table-cell>"
		}
		return row
	}
	const body = "Hall,1,2,3,4\nLoft,5,6,7,8\n"
	for name, content := range map[string]string{
		"gaps.csv":     "Heating\n\nRoom,Summer,,Winter,\n,Day,Night,Day,Night\n" + body,
		"lower.csv":    ",Summer,,Winter,\nRoom,Day,Night,Day,Night\n" + body,
		"repeated.csv": "Room,Summer,Summer,Winter,Winter\nRoom,Day,Night,Day,Night\n" + body,
		"a.html": "<table><tr><th rowspan=2>Room<th colspan=2>Summer<th colspan=2>Winter" +
			"<tr><th>Day<th>Night<th>Day<th>Night<tr><td>Hall<td>1<td>2<td>3<td>4<tr><td>Loft<td>5<td>6<td>7<td>8",
		"a.md": "Room|Summer||Winter|  |\n-|-|-|-|-\n| |Day|Night|Day|Night|\n" + strings.ReplaceAll(body, ",", "|"),
		"a.xlsx": workbookOf(t, func(f *excelize.File) {
			for _, area := range [][2]string{{"A1", "A2"}, {"B1", "C1"}, {"D1", "E1"}} {
				_ = f.MergeCell("Sheet1", area[0], area[1])
			}
		}, []any{"Room", "Summer", nil, "Winter"}, []any{nil, "Day", "Night", "Day", "Night"},
			[]any{"Hall", 1, 2, 3, 4}, []any{"Loft", 5, 6, 7, 8}),
		"a.ods": openDocument("", `<spreadsheet><table><table-row>`+cells("Room")+
			`<table-cell number-columns-spanned="2"><p>Summer</p></table-cell><covered-table-cell/>`+
			`<table-cell number-columns-spanned="2"><p>Winter</p></table-cell></table-row>`+
			`<table-row>`+cells("", "Day", "Night", "Day", "Night")+`</table-row>`+
			`<table-row>`+cells("Hall", "1", "2", "3", "4")+`<table-cell number-columns-repeated="16000"/></table-row>`+
			`<table-row>`+cells("Loft", "5", "6", "7", "8")+`</table-row>`+
			`<table-row number-rows-repeated="1048000"><table-cell/></table-row></table></spreadsheet>`),
	} {
		d := parse(t, name, content)
		if len(d.Tables) != 1 || !slices.Equal(d.Tables[0].Columns, want) || len(d.Tables[0].Rows) != 2 ||
			!strings.HasSuffix(said(d), "Winter Night: 8") {
			t.Errorf("%s gave %+v", name, d.Tables)
		}
	}
}

func TestASheetMayHoldSeveralTables(t *testing.T) {
	d := parse(t, "a.csv", "Account,4471\nItem,Shop,Cost\n\"rake\nwide\",A,9\n\nItem,Shop,Cost\nhoe,B,7\n\n"+
		"By shop\nShop,Spent\nA,9\nB,7\n\nChecked by Ida\n")
	var got []string
	for _, table := range d.Tables {
		for _, r := range table.Rows {
			got = append(got, fmt.Sprint(table.Title, ":", r.Number))
		}
	}
	if want := []string{"Account 4471:3", "Account 4471:6", "By shop:10", "By shop:11"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSpreadsheetCellsAreAsDisplayed(t *testing.T) {
	content := workbookOf(t, func(f *excelize.File) {
		for cell, style := range map[string]*excelize.Style{
			"A2": {NumFmt: 14}, "B2": {CustomNumFmt: new(`"£"#,##0.00`)}, "C2": {NumFmt: 9},
			"E2": {Font: &excelize.Font{Strike: true}},
		} {
			id, _ := f.NewStyle(style)
			_ = f.SetCellStyle("Sheet1", cell, cell, id)
		}
		_ = f.SetCellFormula("Sheet1", "D2", "B2*2")
		_, _ = f.NewSheet("Secret")
		_ = f.SetCellValue("Secret", "A1", "unseen")
		_ = f.SetSheetVisible("Secret", false)
	}, []any{"Day", "Cost", "Share", "Twice", "Old"}, []any{45355, 1234.5, 0.25, nil, 3})
	d := wantSaid(t, "a.xlsx", content,
		"Day Cost Share Twice Old / Day: 4 Mar 2024; Cost: £1,234.50; Share: 25%; Twice: 2469")
	if cells := d.Tables[0].Rows[0].Cells; cells[0].Value != "2024-03-04" || cells[1].Value != "1234.5" {
		t.Errorf("got %+v", cells)
	}
}

func TestSlidesAreInTheirOrder(t *testing.T) {
	d := parse(t, "a.pptx", slides(
		`<sp><p><r><t>Body</t></r></p></sp><sp><ph type="title"/><p><r><t>Plan</t></r></p></sp>`,
		`<sp><p><r><t>End</t></r></p></sp>`))
	want := []Passage{{Page: 1, Heading: "Plan", Text: "Plan\n\nBody"}, {Page: 2, Text: "End"}}
	if !slices.Equal(d.Passages, want) {
		t.Errorf("got %+v", d.Passages)
	}
}

func TestASlidesTableMayHaveTwoRowsOfHeader(t *testing.T) {
	for header, want := range map[string]string{
		"Details,,Values\nDay,Item,Cost": "Details Day: Mon; Details Item: Tea; Values Cost: 2",
		"Day,Item,Cost\n,,$":             "Day: Mon; Item: Tea; Cost $: 2",
	} {
		var table strings.Builder
		for row := range strings.SplitSeq(header+"\nMon,Tea,2\nTue,Jam,3", "\n") {
			const open, end = "<tc><p><r><t>", "</t></r></p></tc>"
			table.WriteString("<tr>" + open + strings.ReplaceAll(row, ",", end+open) + end + "</tr>")
		}
		if got := said(parse(t, "a.pptx", slides("<tbl>"+table.String()+"</tbl>"))); !strings.Contains(got, want) {
			t.Errorf("got %s", got)
		}
	}
}

var letter = "From: =?utf-8?q?Ren=C3=A9?= <r@example.org>\r\nSubject: Keys\r\n" +
	"Date: Mon, 4 Mar 2024 09:30:00 +0100\r\n" +
	"Content-Type: multipart/mixed; boundary=b\r\n\r\n" +
	"--b\r\nContent-Type: text/html; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" +
	"<style>p{}</style><p>At the caf=E9 &amp; bar.</p>\r\n" +
	"--b\r\nContent-Type: text/csv; name=keys.csv\r\nContent-Transfer-Encoding: base64\r\n\r\n" +
	base64.StdEncoding.EncodeToString([]byte("Door,Keys\nfront,2\n")) + "\r\n" +
	"--b\r\nContent-Disposition: attachment; filename=a.zip\r\n\r\nx\r\n--b--\r\n"

func TestMail(t *testing.T) {
	const text = "From: René (r@example.org)\nDate: Monday 4 March 2024, 09:30\nSubject: Keys\n" +
		"Attached: keys.csv, a.zip\n\nAt the café & bar."
	if m, err := ParseMessage([]byte(letter)); err != nil || m.Text() != text {
		t.Fatalf("got %+v, %v", m, err)
	}
	d := parse(t, "a.eml", letter)
	if d.Title != "Keys" || len(d.Tables) != 1 || !strings.Contains(d.Note, "a.zip") ||
		!strings.HasSuffix(said(d), "Door: front; Keys: 2") {
		t.Errorf("got %+v", d)
	}
	const separator = "From r@example.org Mon Mar  4 09:30:00 2024\n"
	d = parse(t, "a.mbox", separator+letter+"\n"+separator+"not a message\n\n"+separator+
		"From: i@example.org\nSubject: Re: Keys\n\n>From noon.\n\nOn 4 March 2024, René wrote:\n> When?\n")
	last := d.Passages[len(d.Passages)-2:]
	if !strings.HasPrefix(last[0].Text, "From noon.") || last[0].Heading != "From i@example.org: Re: Keys" ||
		last[1].Text != "When?" || last[1].Heading != QuotedHeading+": On 4 March 2024, René wrote" ||
		!strings.Contains(d.Note, "1 of its 3 messages") {
		t.Errorf("got %+v, %s", last, d.Note)
	}
	box := separator + "From: a@example.org\n\nFirst.\n\n" + separator + "From: b@example.org\n\nSecond.\n"
	if d = parse(t, "a.mbox", strings.ReplaceAll(box, "\n", "\r")); said(d) != said(parse(t, "a.mbox", box)) {
		t.Errorf("with an old Mac's line ends, got %+v", d)
	}
}

const calendar = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Choir, altos\nDTSTART:20240304T190000\nDURATION:PT90M\n" +
	"LOCATION:St Anne\\, hall\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO\nEXDATE:20240318T190000\nEND:VEVENT\n" +
	"BEGIN:VEVENT\nSUMMARY:Fair\nSTATUS:CANCELLED\nDTSTART;VALUE=DATE:20240601\nDTEND;VALUE=DATE:20240603\n" +
	"DESCRIPTION:Bring\n  cash\nEND:VEVENT\nEND:VCALENDAR\n"

const cards = "BEGIN:VCARD\nVERSION:2.1\nN;ENCODING=QUOTED-PRINTABLE:M=C3=B8=\nller;Ida\nTEL;CELL:555 0100\n" +
	"BDAY:--0229\nEND:VCARD\n\nBEGIN:VCARD\nVERSION:3.0\nFN:Bo\nADR;TYPE=HOME:;;1 Quay;Cork;;;\nEND:VCARD"

func TestCalendarsAndContacts(t *testing.T) {
	wantSaid(t, "a.ics", calendar, "Choir, altos: Monday 4 March 2024 at 19:00 until 20:30, at St Anne, hall, "+
		"repeats every 2 weeks on Monday, except on 18 March 2024. / "+
		"Fair (cancelled): Saturday 1 June 2024 until Sunday 2 June 2024. Bring cash")
	wantSaid(t, "a.vcf", cards, "Name: Ida Møller Mobile phone: 555 0100 Birthday: 29 February / "+
		"Name: Bo Home address: 1 Quay, Cork")
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	for name, content := range map[string]string{"a.ics": calendar, "a.vcf": cards} {
		wantSaid(t, name, strings.ReplaceAll(content, "\nEND", " \n \nEND")+" \n", said(parse(t, name, content)))
	}
	wantSaid(t, "a.eml", "Subject: Keys\r\rUnder the mat.\r", "Subject: Keys / Under the mat.")
}

func TestACutFileGivesTextOrAReason(t *testing.T) {
	files := map[string]string{"a.eml": letter, "a.ics": calendar, "a.vcf": cards}
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"a.eml", "a.ics", "a.vcf"}).Draw(t, "name")
		cut := files[name][:rapid.IntRange(0, len(files[name])-2).Draw(t, "length")]
		d, err := shared.Parse(t.Context(), name, []byte(cut))
		if err == nil && (len(d.Passages) == 0 || name == "a.ics") {
			t.Fatalf("got %+v", d)
		}
	})
}

func TestLimitsOfTheOtherFormats(t *testing.T) {
	for _, c := range [][3]string{
		{"a.xlsx", string(compoundFile), "password"},
		{"a.xlsx", zipped("xl/sharedStrings.xml", strings.Repeat(" ", largestPart+1)), "unpacks to more"},
		{"a.pptx", slides(strings.Repeat("<sp>", 5000)), "nested"},
		{"a.odt", zipped("META-INF/manifest.xml", "<m><encryption-data/></m>"), "locked"},
		{"a.ods", openDocument("", `<spreadsheet><table><table-row number-rows-repeated="999999999">`+
			`<table-cell number-columns-repeated="9999"><p>x</p></table-cell></table-row></table></spreadsheet>`),
			"cells"},
		{"a.mbox", "plain words", "damaged"},
		{"a.png", "a list of files", "damaged"},
	} {
		if _, err := shared.Parse(t.Context(), c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}

// scanOf draws a small page, and gives it as a PNG and as a PDF that holds only that picture.
func scanOf(t *testing.T, content string) (photo, scan string) {
	t.Helper()
	small := strings.NewReplacer("600 800", "300 80")
	parse(t, "warm.pdf", pdf(shown("Warm")))
	engine, err := shared.pdf.pool.GetInstanceWithContext(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = engine.Kill() }()
	file, _, _ := openPDF(engine, []byte(small.Replace(pdf(content))), &builder{})
	picture, err := pdfPage{engine: engine, file: file, number: 1}.picture()
	if err != nil {
		t.Fatal(err)
	}
	var width, height int
	_, _ = fmt.Sscanf(string(picture[:20]), "P5\n%d %d", &width, &height)
	pixels := picture[len(picture)-width*height:]
	var encoded strings.Builder
	_ = png.Encode(&encoded, &image.Gray{Pix: pixels, Stride: width, Rect: image.Rect(0, 0, width, height)})
	drawn := fmt.Sprintf("300 0 0 80 0 0 cm BI/W %d/H %d/BPC 8/CS/G ID %s EI", width, height, pixels)
	return encoded.String(), small.Replace(pdf(drawn))
}

func TestScansAndPhotos(t *testing.T) {
	if err := CheckOCR(); err != nil {
		t.Skip(err)
	}
	photo, scan := scanOf(t, "BT/F 12 Tf 20 50 Td(Window cleaning)Tj 200 0 Td(45.00)Tj ET")
	for name, content := range map[string]string{"a.png": photo, "a.pdf": scan} {
		if d := wantSaid(t, name, content, "Window cleaning 45.00"); !d.Passages[0].OCR {
			t.Errorf("%s is not marked", name)
		}
	}
	hasty := Parser{Patience: time.Millisecond}
	_, err := hasty.Parse(t.Context(), "a.png", []byte(photo))
	if err == nil || !strings.Contains(err.Error(), "hung") {
		t.Errorf("got %v", err)
	}
	t.Setenv("PATH", "")
	for name, content := range map[string]string{"a.png": photo, "a.pdf": scan} {
		if _, err := shared.Parse(t.Context(), name, []byte(content)); err == nil ||
			!strings.Contains(err.Error(), "install Tesseract") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
