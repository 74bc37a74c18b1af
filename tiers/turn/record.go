// Package turn is the account of one turn, which every stage of it and every caller shares.
package turn

import (
	"encoding/json"
	"strings"
	"time"

	"max/internal/problem"
)

// Record is what was heard, done and said. Its JSON is a contract with scripts.
type Record struct {
	Heard     string         `json:"heard"`
	Status    Status         `json:"status"`
	Tier      int            `json:"tier"`
	Skill     string         `json:"skill"`
	Slots     Slots          `json:"slots"`
	Reply     string         `json:"reply"`
	Certainty Certainty      `json:"certainty"`
	Sources   []Source       `json:"sources"`
	Model     string         `json:"model"`
	Approval  string         `json:"approval"`
	Audit     []int64        `json:"audit"`
	MS        map[string]int `json:"ms"`
	// Result is the action's typed result.
	Result json.RawMessage `json:"result,omitempty"`
	// Error says why the action was not done: it failed, or it needs a detail or a yes.
	Error *problem.Report `json:"error,omitempty"`
}

// NewRecord returns a record whose lists encode as empty, never as null.
func NewRecord(heard string, status Status) Record {
	return Record{
		Heard:     heard,
		Status:    status,
		Certainty: Unknown,
		Sources:   []Source{},
		Audit:     []int64{},
		MS:        map[string]int{},
	}
}

// Exchange is a finished turn of the conversation.
type Exchange struct {
	Record
	Seq int64 // its audit row; 0 in read-only mode
	At  time.Time
}

// Status is how a turn ended.
type Status string

// The ways a turn ends.
const (
	Answered Status = "answered"
	Asked    Status = "asked"   // needs a detail
	Waiting  Status = "waiting" // for an approval
	Started  Status = "started" // a background run
	Ignored  Status = "ignored" // not for MAX, or no words
	Failed   Status = "failed"
)

// Certainty is how far a reply can be relied on.
type Certainty string

// The levels of certainty.
const (
	Sure    Certainty = "sure"
	Likely  Certainty = "likely"
	Unsure  Certainty = "unsure"
	Unknown Certainty = "unknown"
)

// Slots are the details of a turn that scripts read. They are filled from the fields of the
// action's arguments and result that have these names.
type Slots struct {
	Seconds float64   `json:"seconds,omitempty"`
	At      time.Time `json:"at,omitzero"`
	Label   string    `json:"label,omitempty"`
	List    string    `json:"list,omitempty"`
	Items   []string  `json:"items,omitempty"`
	Value   *float64  `json:"value,omitempty"`
	Answer  string    `json:"answer,omitempty"` // the few words of a source that answer the question
}

// Source is where an answer comes from. Quote stands word for word in it.
type Source struct {
	Path  string `json:"path"`
	Page  int    `json:"page"`
	Quote string `json:"quote"`
}

// Family is the part of an action's name before the dot.
func Family(action string) string {
	family, _, _ := strings.Cut(action, ".")
	return family
}
