// Package pronounce is the skill of learning how a name is said. Only the sound changes: whatever
// is shown or stored keeps its spelling.
package pronounce

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/skill"
	"max/tiers/understanding"
)

//go:embed *.txt
var data embed.FS

const (
	set    = "pronunciation.set"
	remove = "pronunciation.remove"
	list   = "pronunciation.list"

	longest   = 60 // letters of a name, or of its sound
	mostNames = 1000
	mostSaid  = 8 // of a list
)

// Pronunciation is how one name is said.
type Pronunciation struct {
	Name  string `json:"name"`
	Sound string `json:"sound"`
	// NeedsCapital says that in lower case it is another word, as with Reading or Nice.
	NeedsCapital bool `json:"needs_capital,omitempty"`
}

// taught is keyed by the name without case or accents.
const taught = audit.Table[Pronunciation]("pronunciation")

// SoundOf gives how a word is to be said, or nothing if it was not taught.
func SoundOf(state audit.State, word string) string {
	p, _ := taught.Get(state, pattern.Folded(word))
	if p.NeedsCapital && !capitalised(word) {
		return ""
	}
	return p.Sound
}

// All lists what was taught, by name.
func All(state audit.State) []Pronunciation { return taught.All(state) }

// Tokenizer cuts a text into the pieces of a language model's table, with a mark at each end.
type Tokenizer interface {
	Tokens(text string) ([]int64, error)
}

type names struct {
	log   *audit.Log
	table Tokenizer
}

// New declares the skill. A word that is one piece in table is taken for a common one.
func New(log *audit.Log, table Tokenizer) skill.Skill {
	n, spec := names{log, table}, actions.ForPerson
	return skill.Skill{
		Actions: []*actions.Action{
			actions.Define(spec(set, "Learn how to say a name.", actions.Change), n.set),
			actions.Define(spec(remove, "Go back to the usual way of saying a name.", actions.Change), n.remove),
			actions.Define(spec(list, "Say which names were taught, and how they sound.", actions.Read), n.list),
		},
		Grammar: understanding.Grammar{
			Data:    data,
			Readers: map[string]understanding.Reader{set: n.readSet, remove: n.readTaught, list: n.readTaught},
			Kinds:   pattern.Kinds{"written": isWritten},
			Help: []understanding.Help{{
				Family: "pronunciation",
				Topic:  "saying names",
				Words:  []string{"pronunciation"},
				Try:    []string{"Siobhan is pronounced shiv-awn", "which names have I taught you"},
			}},
		},
	}
}

func (n names) common(word string) bool {
	const onePiece = 3
	pieces, err := n.table.Tokens(word)
	return err != nil || len(pieces) <= onePiece
}

func capitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func tidy(text string) string {
	return strings.Join(strings.Fields(strings.Trim(text, ` .,!?"“”'‘’`)), " ")
}

var (
	oneWord = regexp.MustCompile(`^[\pL\pM]+(['’-][\pL\pM]+)*$`)
	sayable = regexp.MustCompile(`^[\p{Latin}\pM]+(['’ -][\p{Latin}\pM]+)*$`)
	// A question or a reply would mean something else if one of these were said another way.
	essential = pattern.Must(`yes|ok|do not|can not|will not|is not|did not|does not|off|send|dollars|cents`)
)

func check(name, sound string) error {
	switch {
	case name == "":
		return actions.Need("name", actions.Name, "Which name?")
	case max(utf8.RuneCountInString(name), utf8.RuneCountInString(sound)) > longest:
		return actions.Refuse(actions.Invalid, "A name and its sound can each have %d letters at most.", longest)
	case !oneWord.MatchString(name):
		return actions.Refuse(actions.Invalid, "Teach me one word at a time, in letters only.")
	case isEssential(name):
		return actions.Refuse(actions.Invalid, "I need the word %q to be understood, so I'll say it as I do now.", name)
	case sound == "":
		return actions.Need("sound", actions.Name, "What does it sound like?")
	case !sayable.MatchString(sound):
		return actions.Refuse(actions.Invalid, "Write the sound in English letters, such as shiv-awn.")
	case strings.EqualFold(name, sound):
		return actions.Refuse(actions.Invalid, "I got the same word for the name and its sound. "+
			"Spell the name letter by letter, or type both.")
	}
	return nil
}

func isEssential(word string) bool {
	if strings.Contains(word, "-") {
		return false
	}
	return !understanding.IsName(word) || len(phrase.Numbers(word)) > 0 || pattern.NewSentence(word, nil).Is(essential)
}

type setArgs struct {
	Name  string `json:"name" jsonschema:"one word, as it is written"`
	Sound string `json:"sound" jsonschema:"how it sounds, in English spelling, such as shiv-awn"`
}

// Reply implements actions.Result.
func (p Pronunciation) Reply(time.Time) actions.Reply {
	return actions.Reply{Text: fmt.Sprintf("I'll say %s like this: %s.", p.Name, p.Sound)}
}

func (n names) set(_ actions.Context, args setArgs) (*actions.Outcome[Pronunciation], error) {
	name, sound := tidy(args.Name), tidy(args.Sound)
	if err := check(name, sound); err != nil {
		return nil, err
	}
	key := pattern.Folded(name)
	if _, known := taught.Get(n.log, key); !known && len(taught.All(n.log)) >= mostNames {
		return nil, actions.Refuse(actions.Invalid, "I can keep %d names. Remove one first.", mostNames)
	}
	p := Pronunciation{Name: name, Sound: sound, NeedsCapital: capitalised(name) && n.common(name)}
	return actions.Commit(p, func(tx *audit.Tx) error { return taught.Put(tx, key, p) }), nil
}

func (n names) find(name string) (Pronunciation, error) {
	p, known := taught.Get(n.log, pattern.Folded(name))
	if !known {
		return p, actions.Refuse(actions.NotFound, "You haven't taught me how to say %s.", tidy(name))
	}
	return p, nil
}

type removeArgs struct {
	Name string `json:"name"`
}

func (n names) remove(_ actions.Context, args removeArgs) (*actions.Outcome[actions.Message], error) {
	if tidy(args.Name) == "" {
		return nil, actions.Need("name", actions.Name, "Which name?")
	}
	p, err := n.find(args.Name)
	if err != nil {
		return nil, err
	}
	result := actions.Message{Text: fmt.Sprintf("I'll say %s the usual way again.", p.Name)}
	return actions.Commit(result, func(tx *audit.Tx) error { return taught.Delete(tx, pattern.Folded(p.Name)) }), nil
}

type listArgs struct {
	Name string `json:"name,omitempty" jsonschema:"only this one"`
}

// Pronunciations are in the order of their names.
type Pronunciations struct {
	Names []Pronunciation `json:"names"`
}

// Reply implements actions.Result.
func (all Pronunciations) Reply(time.Time) actions.Reply {
	if len(all.Names) == 0 {
		return actions.Reply{Text: "You haven't taught me how to say any name."}
	}
	var parts []string
	for _, p := range all.Names[:min(len(all.Names), mostSaid)] {
		parts = append(parts, p.Name+" as "+p.Sound)
	}
	if more := len(all.Names) - mostSaid; more > 0 {
		parts = append(parts, phrase.Count(more, "other name")+" as you taught me")
	}
	return actions.Reply{Text: "I say " + phrase.Join(parts) + "."}
}

func (n names) list(_ actions.Context, args listArgs) (*actions.Outcome[Pronunciations], error) {
	if args.Name == "" {
		return actions.Answer(Pronunciations{taught.All(n.log)}), nil
	}
	p, err := n.find(args.Name)
	if err != nil {
		return nil, err
	}
	return actions.Answer(Pronunciations{[]Pronunciation{p}}), nil
}
