package api

import (
	"encoding/json"
	"errors"

	"max/internal/problem"
)

// FormatError gives a binding's error to the page as a problem.Report. That is JSON in a string,
// because Wails makes a JavaScript Error of it, which keeps only text.
func FormatError(err error) any {
	report := problem.Of(err)
	if reported, ok := errors.AsType[reportedError](err); ok {
		report = reported.report
	}
	encoded, _ := json.Marshal(plainReport(report)) // plain data
	return string(encoded)
}

// reportedError is the error of a turn's record. Only there does a question have a code.
type reportedError struct{ report problem.Report }

func (e reportedError) Error() string { return e.report.Message }
