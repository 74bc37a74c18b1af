package skill

import "time"

// Record is the account of one turn. Its JSON is a contract with scripts.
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
}

// NewRecord returns a record whose lists encode as empty, never as null.
func NewRecord(heard string, status Status) Record {
	return Record{Heard: heard, Status: status, Certainty: Unknown, Sources: []Source{}, Audit: []int64{}, MS: map[string]int{}}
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

// Slots are the details that a skill understood.
type Slots struct {
	Seconds float64   `json:"seconds,omitempty"`
	At      time.Time `json:"at,omitzero"`
	Label   string    `json:"label,omitempty"`
	List    string    `json:"list,omitempty"`
	Items   []string  `json:"items,omitempty"`
	Value   *float64  `json:"value,omitempty"`
}

// Source is where an answer comes from. Quote stands word for word in it.
type Source struct {
	Path  string `json:"path"`
	Page  int    `json:"page"`
	Quote string `json:"quote"`
}
