package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

const mostSheetCells = 2_000_000

var errTooManyCells = fmt.Errorf("it has more than %d cells; split it into smaller files", mostSheetCells)

var defaultSheetName = regexp.MustCompile(`(?i)^(?:sheet|tabelle|feuil|hoja|blad)\s*\d*$`)

// namedSheet adds a sheet under its name, unless that is the one that the program gave it.
func (b *builder) namedSheet(name string, rows []row) {
	b.section, b.open = "", false
	if !defaultSheetName.MatchString(name) && len(name) <= longestHeading {
		b.section = collapse(name)
	}
	b.sheet(rows)
}

// readXLSX reads the sheets that are not hidden, with each cell as it is displayed.
func readXLSX(data []byte, out *builder) error {
	file, err := openOffice(data, "xl", out)
	if err != nil {
		return err
	}
	if err := checkUnpacked(file); err != nil {
		return err
	}
	const main = "xl/workbook.xml"
	contents, err := file.tree(main)
	if err != nil {
		return err
	}
	// With the two limits equal, the library keeps nothing in temporary files. The short date is
	// the one format that depends on the PC, so it is given one that cannot be misread.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: LargestFile + largestPart, UnzipXMLSizeLimit: LargestFile + largestPart,
		ShortDatePattern: "d mmm yyyy",
	})
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = book.Close() }()
	from1904 := slices.Contains([]string{"1", "true"}, contents.first("workbookPr").attribute("date1904"))
	w := &workbook{File: book, from1904: from1904, looks: map[int]cellLook{}}
	parts := file.links(main)
	for sheet := range contents.all("sheet") {
		if state := sheet.attribute("state"); state != "" && state != "visible" {
			continue
		}
		if part := parts[sheet.attribute("id")]; !strings.Contains(part, "chartsheets/") {
			if err := w.read(file, part, sheet.attribute("name"), out); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkUnpacked goes by the sizes that the archive states, which its reader holds each part to.
// The library unpacks every part, pictures too.
func checkUnpacked(file *archive) error {
	var text, all uint64
	for _, part := range file.files.File {
		size := min(part.UncompressedSize64, 2*LargestFile)
		if all += size; !strings.Contains(part.Name, "/media/") {
			text += size
		}
	}
	if text > largestPart || all > LargestFile {
		return fmt.Errorf("it unpacks to more than %d MB; split it into smaller files", largestPart>>20)
	}
	return nil
}

type workbook struct {
	*excelize.File
	from1904 bool
	looks    map[int]cellLook // by style
	cells    int
}

type cellLook struct{ struck, date bool }

type place struct{ row, column int } // from 1

// storedCell is what the library's stream of rows does not tell of a cell.
type storedCell struct {
	Name    string    `xml:"r,attr"`
	Style   int       `xml:"s,attr"`
	Type    string    `xml:"t,attr"`
	Value   string    `xml:"v"`
	Formula *struct{} `xml:"f"`
}

type storedSheet struct {
	cells  map[place]storedCell
	merged []string
	extent place
}

func (w *workbook) read(file *archive, part, name string, out *builder) error {
	decoder, err := file.decoder(part)
	if err != nil {
		return err
	}
	stored, err := readStoredSheet(decoder)
	if err != nil {
		return damaged(err)
	}
	shown, err := w.shown(name)
	if err != nil {
		return err
	}
	w.calculate(name, stored, shown, out)
	var rows []row
	for i, cells := range shown {
		r := row{cells: cells, number: i + 1}
		for column := range cells {
			w.complete(&r, column, stored.cells[place{row: i + 1, column: column + 1}])
		}
		if filled(r) > 0 {
			r.written = joinFilled(cells, "\t")
			rows = append(rows, r)
		}
	}
	for _, area := range stored.merged {
		mergeCells(rows, area)
	}
	out.namedSheet(name, rows)
	return nil
}

// shown streams a sheet, as the library's other ways fill in every cell up to the furthest.
func (w *workbook) shown(name string) (rows [][]string, err error) {
	stream, err := w.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer func() { _ = stream.Close() }()
	for number := 1; number <= excelize.TotalRows && stream.Next(); number++ {
		cells, err := stream.Columns()
		if err != nil {
			return nil, damaged(err)
		}
		if w.cells += len(cells); w.cells > mostSheetCells {
			return nil, errTooManyCells
		}
		if len(cells) > 0 {
			rows = append(append(rows, make([][]string, number-1-len(rows))...), cells)
		}
	}
	return rows, nil
}

// calculate fills in formulas whose results were not saved, as in a file that a script wrote.
func (w *workbook) calculate(name string, stored storedSheet, shown [][]string, out *builder) {
	for at, cell := range stored.cells {
		if cell.Formula == nil || cell.Value != "" {
			continue
		}
		text, err := "", errTooManyCells
		if stored.extent.row*stored.extent.column <= mostCells {
			text, err = w.CalcCellValue(name, cell.Name)
		}
		if err != nil || at.row > len(shown) || at.column > len(shown[at.row-1]) {
			if cell.Type != "str" { // whose result may well be empty
				out.note("some formulas have no saved result; open it in a spreadsheet program and save it")
			}
			continue
		}
		shown[at.row-1][at.column-1] = text
		cell.Value, _ = w.CalcCellValue(name, cell.Name, excelize.Options{RawCellValue: true})
		cell.Type = ""
		stored.cells[at] = cell
	}
}

// complete blanks a cell that is struck out, and gives a number or a date its value.
func (w *workbook) complete(r *row, column int, cell storedCell) {
	look := w.look(cell.Style)
	if r.cells[column] = collapse(r.cells[column]); look.struck {
		r.cells[column] = ""
	}
	number, err := strconv.ParseFloat(cell.Value, 64)
	if !r.has(column) || err != nil || cell.Type != "" && cell.Type != "n" {
		return
	}
	if r.values == nil {
		r.values = map[int]string{}
	}
	if day, err := excelize.ExcelDateToTime(number, w.from1904); look.date && err == nil {
		r.values[column] = day.Format(time.DateOnly)
	} else if !strings.Contains(r.cells[column], ":") { // a time of day is not the fraction that stores it
		r.values[column] = cell.Value
	}
}

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)
	formatOfDate   = regexp.MustCompile(`(?i)[dy]|mmm`)
)

func (w *workbook) look(id int) cellLook {
	look, known := w.looks[id]
	if known {
		return look
	}
	if style, err := w.GetStyle(id); err == nil {
		look.struck = style.Font != nil && style.Font.Strike
		look.date = slices.Contains([]int{14, 15, 16, 17, 22}, style.NumFmt)
		if style.CustomNumFmt != nil {
			look.date = formatOfDate.MatchString(formatLiterals.ReplaceAllString(*style.CustomNumFmt, ""))
		}
	}
	w.looks[id] = look
	return look
}

func readStoredSheet(decoder *xml.Decoder) (storedSheet, error) {
	sheet := storedSheet{cells: map[place]storedCell{}}
	var at place
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return sheet, nil
		} else if err != nil {
			return sheet, err
		}
		start, _ := token.(xml.StartElement)
		tag := &element{attributes: start.Attr}
		switch start.Name.Local {
		case "row":
			at = place{row: wholeNumber(tag.attribute("r"), at.row+1)}
		case "mergeCell":
			sheet.merged = append(sheet.merged, tag.attribute("ref"))
		case "c":
			var cell storedCell
			if err := decoder.DecodeElement(&cell, &start); err != nil {
				return sheet, err
			}
			at.column++
			if column, _, err := excelize.CellNameToCoordinates(cell.Name); err == nil {
				at.column = column
			}
			if cell.Value != "" || cell.Formula != nil || cell.Type == "inlineStr" {
				sheet.cells[at] = cell
			}
		}
		sheet.extent = place{row: max(sheet.extent.row, at.row), column: max(sheet.extent.column, at.column)}
	}
}

// mergeCells notes how wide a merged area is, and repeats its name in each row that it covers.
// An amount is not repeated, as it would be counted twice.
func mergeCells(rows []row, area string) {
	from, to, _ := strings.Cut(area, ":")
	left, top, badFrom := excelize.CellNameToCoordinates(from)
	right, bottom, badTo := excelize.CellNameToCoordinates(to)
	first, found := slices.BinarySearchFunc(rows, top, func(r row, number int) int { return r.number - number })
	if badFrom != nil || badTo != nil || !found {
		return
	}
	column := left - 1
	rows[first].merge(column, right-left+1)
	value := rows[first].values[column]
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		return
	}
	for i := first + 1; i < len(rows) && rows[i].number <= bottom && column < len(rows[i].cells); i++ {
		rows[i].cells[column] = rows[first].cell(column)
		if rows[i].values != nil {
			rows[i].values[column] = value
		}
	}
}
