package task

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/delegate"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/agent/parse"
	"max/tiers/understanding"
)

// filling is the work of giving one deed its arguments.
type filling struct {
	*workflow
	*State
	ctx  context.Context
	step goal.Step
	now  time.Time
}

type arguments = map[string]any

func (f filling) call(args arguments) []call {
	return []call{{Call: actions.NewCall(f.step.Kind.Action(), args)}}
}

// uses reports whether the deed takes what was found.
func (f filling) uses() bool { return f.step.Need.Want != "" }

func (f filling) calls() ([]call, error) {
	if words := parse.NoLiteral(f.step); words != "" && !f.step.Lack {
		return nil, errors.New("I can't tell what “" + words + "” stands for")
	}
	switch f.step.Kind {
	case goal.Add:
		return f.add()
	case goal.Remove, goal.Move:
		return f.takeOff()
	case goal.Remind, goal.Alarm, goal.Event:
		return f.timed()
	case goal.Timer:
		return f.timer()
	case goal.Note:
		return f.note()
	case goal.Remember:
		return f.remember()
	case goal.Draft:
		return f.draft()
	case goal.Other:
		return f.other()
	default:
		return nil, f.tellFound()
	}
}

// wanted are the items of a deed: those found, without what the person has, and those that they named.
func (f filling) wanted() (items []string, err error) {
	if len(f.Enclosed) > 0 && !f.uses() {
		return []string{phrase.Join(f.step.Items) + f.enclosed()}, nil
	}
	if !f.uses() {
		return f.step.Items, nil
	}
	if f.step.Need.Want == goal.Words {
		return []string{strings.Join(f.step.Items, " ") + aside(f.Found)}, nil
	}
	items = slices.Clone(f.Found.Items)
	if !f.step.Lack {
		return append(items, f.step.Items...), nil
	}
	var held []string
	if f.step.Have != "" || len(f.step.Items) == 0 {
		if held, err = f.finder.Held(f.ctx, f.step.Have, items, f.now); err != nil {
			return nil, err
		}
	}
	items, left := without(items, slices.Concat(held, f.leftOut()))
	if len(left) > 0 {
		f.tell(seen, "I left out "+phrase.Join(left)+".")
	}
	return items, nil
}

// leftOut are the found items that the person's exceptions mean: "the flour" is "200 g rye flour".
// An exception that means none of them is given back as it is.
func (f filling) leftOut() (items []string) {
	for _, words := range f.step.Items {
		meant := find.Meant(words, f.Found.Items)
		if len(meant) == 0 {
			meant = []string{words}
		}
		items = append(items, meant...)
	}
	return items
}

// aside is a finding, to follow the person's own words for a deed.
func aside(found find.Finding) string {
	return " (" + strings.TrimSuffix(clip(cmp.Or(found.Words, found.Line, found.Statement())), ".") + ")"
}

func (f filling) enclosed() (asides string) {
	for _, e := range f.Enclosed {
		asides += aside(e.Finding)
	}
	return asides
}

// without parts the items into those that are none of the others, and the names of the rest.
func without(items, others []string) (kept, left []string) {
	for _, item := range items {
		if slices.ContainsFunc(others, func(other string) bool { return find.SameItem(item, other) }) {
			left = append(left, find.Core(item))
		} else {
			kept = append(kept, item)
		}
	}
	return kept, left
}

func (f filling) add() ([]call, error) {
	items, err := f.wanted()
	if err != nil {
		return nil, err
	}
	list := f.targetList()
	var there struct {
		List  string
		Items []string
	}
	f.decode(actions.NewCall("list.read", arguments{"list": list}), &there)
	items, present := without(items, there.Items)
	if len(present) > 0 {
		f.tell(seen, "The "+there.List+" list already has "+phrase.Join(present)+".")
	}
	switch {
	case len(items) > 0:
		calls := f.call(arguments{"list": list, "items": items})
		if !f.uses() && f.step.List+f.lastList() == "" && !says(f.Goal, "list shopping groceries buy") {
			calls[0].Doubt = "You named no list."
		}
		for _, words := range f.step.Items {
			if f.step.Lack && len(find.Meant(words, f.Found.Items)) == 0 {
				calls[0].Doubt = "I saw nothing called “" + words + "” to leave out."
			}
			if !f.step.Lack && len(f.Sources) > 0 && strings.HasPrefix(words, "the ") { // it may point at a finding
				calls[0].Doubt = "I took “" + words + "” word for word."
			}
		}
		return calls, nil
	case len(f.Found.Items)+len(f.step.Items) == 0 && f.Found.List == "":
		return nil, errors.New("I can't tell what to add")
	}
	f.tell(seen, "There was nothing to add.")
	return nil, nil
}

const longestListName = 3 // words

// targetList is the list that was named. "Make a list" names a new one for its subject.
func (f filling) targetList() string {
	starts := says(f.step.Words, "make create start build turn list compile draw")
	switch {
	case f.step.List != "":
		return f.step.List
	case f.step.Only != "" && f.Found.List != "":
		return f.Found.List
	case starts && f.Found.Topic != "":
		words := slices.DeleteFunc(strings.Fields(find.Core(f.Found.Topic)), func(word string) bool {
			return says(word, "i we notes note everything everyone things all")
		})
		return cmp.Or(strings.Join(words[:min(len(words), longestListName)], " "), "new")
	}
	return cmp.Or(f.lastList(), "shopping")
}

var sameList = pattern.Must(`(the|that|the same) list`)

// lastList is the one that an earlier step of the goal has changed or, for "the list", has read.
func (f filling) lastList() string {
	pointsBack := pattern.NewSentence(f.Goal, nil).Has(sameList) && !f.uses()
	for _, step := range slices.Backward(f.Steps[:f.At]) {
		if step.List != "" || pointsBack && step.Subject.From != "" {
			return cmp.Or(step.List, step.Subject.From)
		}
	}
	return ""
}

func says(text, some string) bool {
	return slices.ContainsFunc(pattern.Words(text), func(w pattern.Word) bool {
		return slices.Contains(strings.Fields(some), w.Text)
	})
}

// decode gives the result of an action that reads. One that fails leaves it empty.
func (f filling) decode(request actions.Call, result any) {
	_ = json.Unmarshal(delegate.Plan(f.ctx, f.finder.Actions, request).Record().Result, result)
}

func (f filling) takeOff() ([]call, error) {
	items, err := f.wanted()
	if len(items) == 0 && f.step.Label != "" {
		items, err = f.spokenOf()
	}
	if err != nil || len(items) == 0 {
		return nil, err
	}
	if f.step.Kind == goal.Move {
		from := cmp.Or(f.step.Subject.From, f.Found.List)
		return f.call(arguments{"list": from, "items": items, "to": f.step.List}), nil
	}
	var there struct {
		List  string
		Items []string
	}
	f.decode(actions.NewCall("list.read", arguments{"list": cmp.Or(f.step.List, f.Found.List)}), &there)
	others, _ := without(there.Items, items)
	if listed := slices.DeleteFunc(there.Items, func(item string) bool {
		return slices.Contains(others, item)
	}); len(listed) > 0 {
		items = listed
	}
	return f.call(arguments{"list": cmp.Or(there.List, f.step.List), "items": items}), nil
}

// spokenOf are the items of the deed's list that its label names: "we found the torch". Several count
// only if it says the same of them all.
func (f filling) spokenOf() ([]string, error) {
	var there struct{ Items []string }
	f.decode(actions.NewCall("list.read", arguments{"list": f.step.List}), &there)
	named := slices.DeleteFunc(there.Items, func(item string) bool {
		return len(find.Meant(item, []string{f.step.Label})) == 0
	})
	alike := says(f.Goal, "those them these both") && !says(f.step.Label, "but not no except still")
	if len(named) == 0 || len(named) > 1 && !alike {
		return nil, errors.New("I can't tell which item you mean")
	}
	return named, nil
}

func (f filling) timer() ([]call, error) {
	args := arguments{"label": f.step.Label, "duration": f.step.Length}
	if f.uses() {
		args["seconds"] = f.Found.Seconds
	}
	return f.call(args), nil
}

// statement is what was found, as it can stand in a note or a message.
func (f filling) statement() (string, error) {
	var enclosed string
	for _, e := range f.Enclosed {
		if !f.uses() || e.Statement() != f.Found.Statement() {
			enclosed = join(enclosed, e.Statement())
		}
	}
	if !f.uses() {
		return enclosed, nil
	}
	found := f.Found
	if f.step.Lack {
		var err error
		if found.Items, err = f.wanted(); err != nil {
			return "", err
		}
	}
	if found.Words+found.Line == "" && len(found.Items) == 0 {
		found.Line = found.Said
	}
	return join(found.Statement(), enclosed), nil
}

func (f filling) note() ([]call, error) {
	text, err := f.statement()
	switch label := f.step.Label; {
	case text == "" && (label == "" || f.has(failed)):
		return nil, cmp.Or(err, errors.New("I have nothing to put in it"))
	case text == "":
		text = label
	case label != "":
		text = label + ": " + text
	}
	return f.call(arguments{"label": text}), err
}

// remember keeps each finding as a fact that cites where it was found.
func (f filling) remember() (calls []call, err error) {
	all := slices.Clone(f.Enclosed)
	if f.uses() {
		all = append(all, enclosure{Finding: f.Found})
	}
	for _, e := range all {
		source := "the goal “" + clip(f.Goal) + "”"
		if len(e.Sources) > 0 {
			source = filepath.Base(e.Sources[0].Path)
		}
		if len(all) == 1 && f.step.Label != "" {
			e.Topic = f.step.Label
		}
		calls = append(calls, f.call(arguments{"text": e.Fact(), "source": source})...)
	}
	if len(calls) == 0 {
		return nil, errors.New("I have nothing to remember")
	}
	return calls, nil
}

// tellFound makes sure that the report has the value itself.
func (f filling) tellFound() error {
	text, err := f.statement()
	if f.Found.Doubtful {
		f.tell(seen, "I'm not sure that is what you meant.")
	}
	if len(f.Found.Items) > 0 && f.Found.Words+f.Found.Line == "" && !f.Found.Doubtful {
		f.tell(seen, text)
	}
	return err
}

// relative keeps "the lights that are on" from seeming to point back.
var relative = strings.NewReplacer(" that are ", " which are ", " that is ", " which is ")

// resolved is a request with what its "it" stands for: a number that was found, or the person's own
// words for a device or an event.
func (f filling) resolved(words string) string {
	sentence, meant := pattern.NewSentence(words, nil), f.Found.Name
	if f.step.Need.Want == goal.Number && len(f.Found.Amounts) == 1 {
		meant = strconv.FormatFloat(f.Found.Amounts[0].Value, 'f', -1, 64)
	}
	for i, w := range sentence.Words {
		if len(sentence.Ends(goal.Pronoun, i)) > 0 && meant != "" {
			return words[:w.Start] + meant + words[w.End:]
		}
	}
	return words
}

// other has a request understood as if it stood alone. No found words are part of it.
func (f filling) other() ([]call, error) {
	words := f.resolved(relative.Replace(f.step.Words))
	request := understanding.Request{Sentence: understanding.Normalize(words), Now: f.now}
	meaning := f.finder.Understanding.Understand(f.ctx, request)
	var calls []call
	for _, reading := range meaning.Readings {
		action := f.finder.Actions.Get(reading.Call.Action)
		dictated := reading.Call.Action == goal.Note.Action() || reading.Call.Action == goal.Remind.Action()
		pointsBack := !dictated && pattern.NewSentence(words, nil).Has(goal.Pronoun)
		plain := reading.Ask == nil && !pointsBack
		switch {
		case strings.HasPrefix(meaning.Class, understanding.Unable), action == nil,
			action.Risk == actions.Read && says(words, "print send share email forward export"):
			return nil, errors.New("that is beyond me")
		case !plain, !action.Delegable(), meaning.Class != action.Name && action.Risk == actions.Read:
			return nil, errors.New("ask me for it by itself")
		}
		next := call{Call: reading.Call}
		if reading.Check != "" {
			next.Doubt = "I'm not sure that I understood “" + f.step.Words + "”."
		}
		calls = append(calls, next)
	}
	if len(calls) == 0 {
		return nil, errors.New("ask me for it by itself")
	}
	return calls, nil
}
