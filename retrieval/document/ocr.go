package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // each of these lets image.DecodeConfig check one format
	_ "image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	_ "golang.org/x/image/bmp" // likewise
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"max/internal/child"
	"max/internal/problem"
)

const mostPixels = 64_000_000

// ErrNoOCR means that a file's words, if it has any, are in pictures, and that Tesseract is missing.
var ErrNoOCR = errors.New("it is a scan or a photo; to have it read, " + installOCR())

func installOCR() string {
	switch runtime.GOOS {
	case "windows":
		return "install Tesseract with `winget install UB-Mannheim.TesseractOCR`"
	case "darwin":
		return "install Tesseract with `brew install tesseract`"
	}
	return "install Tesseract with `sudo apt-get install tesseract-ocr`"
}

// CheckOCR says how to install Tesseract, unless it is there.
func CheckOCR() error {
	_, err := findTesseract()
	return err
}

func findTesseract() (string, error) {
	path, err := exec.LookPath("tesseract")
	if err != nil && runtime.GOOS == "windows" { // its installer leaves PATH alone
		path, err = exec.LookPath(filepath.Join(os.Getenv("ProgramFiles"), "Tesseract-OCR", "tesseract.exe"))
	}
	if err != nil {
		return "", problem.New("ocr_missing", "scans and photos cannot be read without Tesseract").
			Advise("%s", installOCR())
	}
	return path, nil
}

// readPicture hands Tesseract only what is a picture: it takes anything else for a list of files to open.
func (p *Parser) readPicture(ctx context.Context, data []byte, out *builder) error {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return damaged(err)
	case float64(size.Width)*float64(size.Height) > mostPixels:
		return fmt.Errorf("it has more than %d million pixels; save a smaller copy", mostPixels/1_000_000)
	case CheckOCR() != nil:
		return ErrNoOCR
	}
	pages, err := p.recognise(ctx, data)
	for i, text := range pages {
		if len(pages) > 1 {
			out.page = i + 1
		}
		out.recognised(text)
	}
	return err
}

func (b *builder) recognised(text string) {
	b.ocr = true
	b.paragraphs(text)
	b.ocr = false
}

// recognise gives the text of each page of a picture, whichever way up it is.
func (p *Parser) recognise(ctx context.Context, picture []byte) ([]string, error) {
	program, err := findTesseract()
	if err != nil {
		return nil, ErrNoOCR
	}
	limited, cancel := context.WithTimeout(ctx, p.patience())
	defer cancel()
	command := exec.CommandContext(limited, program, "stdin", "stdout", "-l", "eng", "--psm", "1", "tsv")
	command.Env = []string{"OMP_THREAD_LIMIT=1"} // the other cores are for the conversation
	for _, name := range []string{"PATH", "TESSDATA_PREFIX", "SystemRoot"} {
		if value, set := os.LookupEnv(name); set {
			command.Env = append(command.Env, name+"="+value)
		}
	}
	var words, complaints bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(picture), &words, &complaints
	running, err := child.Start(command)
	if err == nil {
		err = running.Wait()
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, p.hung()
	case err != nil:
		first, _, _ := strings.Cut(complaints.String(), "\n")
		return nil, fmt.Errorf("Tesseract could not read it (%w: %.200s); check that it opens, "+
			"and that Tesseract has its English data", err, first)
	}
	return recognisedPages(words.String()), nil
}
