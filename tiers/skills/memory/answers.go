package memory

import "max/tiers/understanding"

// Answers gives the reading that puts the words to memory, if the person's facts, notes or files
// have an answer. A skill that has none of its own passes a question on with it.
func (m *Memory) Answers(in understanding.Input) *understanding.Reading {
	v := m.viewFor(in)
	if v == nil || len(in.Text) > longestQuestion {
		return nil
	}
	l := v.look(asked(in), true)
	if l.answer == nil {
		return nil
	}
	m.recognized.Store(l)
	return v.readQuestion(in)
}
