package dialogue

import (
	"encoding/json"
	"slices"
	"time"

	"max/audit"
	"max/tiers/actions"
	"max/tiers/schedule"
	"max/tiers/turn"
)

// questionLasts is how long a question waits for its answer. One whose card waits in the window
// lasts as long as the conversation.
const questionLasts = 5 * time.Minute

// State is the conversation at one moment. The zero State is one that has not begun.
type State struct {
	History []turn.Exchange // oldest first
	// Open is the question that the next words may answer. The person has heard it.
	Open *actions.Question
	// Current is what the next words may follow on from, the latest first: each part of the last
	// turn, and whatever has rung or been announced since.
	Current []Topic

	earlier []Topic // all of the conversation's, the latest first
	ringing []actions.Ref
}

// Topic is one thing that was done, asked or announced. Its JSON is a stored format.
type Topic struct {
	actions.Call
	Skill  string          `json:"skill"`
	Result json.RawMessage `json:"result,omitempty"`
	Refs   []actions.Ref   `json:"refs,omitempty"`
}

// Is reports whether the topic is that action or skill, or of that family.
func (t Topic) Is(name string) bool {
	return name != "" && (t.Action == name || t.Skill == name || turn.Family(t.Skill) == name)
}

// IDs lists the things of one kind that the topic is about.
func (t Topic) IDs(kind string) []string { return idsOf(t.Refs, kind) }

func idsOf(refs []actions.Ref, kind string) (ids []string) {
	for _, ref := range refs {
		if ref.Kind == kind {
			ids = append(ids, ref.ID)
		}
	}
	return ids
}

// Last is the latest of the current topics, or the zero Topic.
func (s State) Last() Topic {
	if len(s.Current) == 0 {
		return Topic{}
	}
	return s.Current[0]
}

// State gives the conversation as it stands for someone who is about to speak or type.
func (d *Dialogue) State(actor string) State {
	now := d.now()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.expire(now)

	var s State
	rings := slices.DeleteFunc(schedule.Rings(d.log, now), func(r schedule.Ring) bool { return !r.Ringing(now) })
	for _, e := range d.entries {
		s.History = append(s.History, e.Exchange)
		for ; len(rings) > 0 && rings[0].Seq < e.Seq; rings = rings[1:] {
			s.addRing(rings[0])
		}
		if e.Aside {
			continue
		}
		if !e.announced {
			s.Current = nil
		}
		s.add(e.Topics...)
	}
	for _, ring := range rings {
		s.addRing(ring)
	}
	slices.Reverse(s.Current)
	slices.Reverse(s.earlier)
	if open := d.open(actor, now); open != nil {
		s.Open = open.Question
	}
	return s
}

func (s *State) add(topics ...Topic) {
	s.Current, s.earlier = append(s.Current, topics...), append(s.earlier, topics...)
}

func (s *State) addRing(ring schedule.Ring) {
	refs := actions.Refs(turn.Family(ring.Action), ring.ID)
	s.add(Topic{Skill: ring.Action, Refs: refs})
	s.ringing = append(s.ringing, refs...)
}

// open finds the exchange whose question is still open. The person's next turn closes a
// question; an announcement never does, and opens its own only once they have met it.
func (d *Dialogue) open(actor string, now time.Time) *entry {
	interrupted := false
	for i, e := range slices.Backward(d.entries) {
		seen := e.shown && actor == audit.Window
		switch {
		case e.announced && !seen:
		case e.Question != nil:
			lapsed := e.Approval == "" && elapsed(e.At, now) > questionLasts
			if lapsed || interrupted && e.Question.Argument == "" {
				return nil
			}
			return &d.entries[i]
		case e.Aside:
			interrupted = true // a yes may now be meant for anything
		case !e.announced:
			return nil
		}
	}
	return nil
}
