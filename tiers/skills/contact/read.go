package contact

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/tiers/actions"
	"max/tiers/understanding"
)

type (
	input   = understanding.Input
	reading = *understanding.Reading
)

var kinds = pattern.Kinds{"somebody": IsSomebody}

var article = pattern.Must(`[my|our|the] {name}`)

// IsSomebody reports whether words could name one person: "Noor's", "my boss", "her", or an address.
func IsSomebody(text string) bool {
	if _, isAddress := SpokenAddress(text); isAddress {
		return true
	}
	slots, _ := pattern.NewSentence(text, nil).Slots(article)
	return understanding.IsName(slots["name"])
}

type cue struct {
	value string
	words pattern.Pattern
}

var (
	detailCues = []cue{
		{birthday, pattern.Must(`birthday|birth date|date of birth|born`)},
		{email, pattern.Must(`email|emails|e mail|mail|gmail`)},
		{phone, pattern.Must(`number|numbers|phone|telephone|mobile|cell|landline|ring|call`)},
		{address, pattern.Must(`address|live|lives|street|postcode|zip code`)},
	}
	kindCues = []cue{
		{"mobile", pattern.Must(`mobile|cell`)},
		{"work", pattern.Must(`work|office`)},
		{"home", pattern.Must(`home|landline`)},
	}
	theBook     = pattern.Must(`contact|contacts|phonebook|(address|phone) (book|list)`)
	notOfDetail = strings.NewReplacer(
		"address book", "", "phone book", "", "phone list", "", "mail address", "mail", "mail contacts", "")
	byRole = pattern.Must(`(my|our|the) {role}`)
)

// cued is the one value that the words point at, or empty.
func cued(text string, cues []cue) (value string) {
	s := pattern.NewSentence(notOfDetail.Replace(pattern.Plain(text)), nil)
	for _, c := range cues {
		if s.Has(c.words) && value != "" {
			return ""
		} else if s.Has(c.words) {
			value = c.value
		}
	}
	return value
}

func wanted(in input) findArgs {
	name := cmp.Or(in.Slots["which"], in.Slots["item"])
	rest := strings.Replace(in.Text, name, "", 1)
	args := findArgs{Name: Determined(in, Bare(name)), Detail: cued(rest, detailCues), Kind: cued(rest, kindCues)}
	if in.Slots["which"] == "" && name != "" { // "whose number is this" asks for the person
		args.Detail = ""
	}
	if name == "" || IsPronoun(name) {
		args.Name = SpokenOf(in)
	}
	return args
}

func (s *addressBook) hasCard(in input, args findArgs) bool {
	return slices.ContainsFunc(s.Named(in, args.Name), func(c Contact) bool { return c.has(args.Detail) })
}

// readKnown takes a question that memory might answer too, and only if a contact has the answer or
// it is about whoever was just spoken of.
func (s *addressBook) readKnown(in input) reading {
	args := wanted(in)
	if args.Name == "" || !IsPronoun(in.Slots["which"]) && !s.hasCard(in, args) {
		return nil
	}
	return s.readFind(in)
}

type recallArgs struct {
	Question string `json:"question"`
}

// readFind leaves to memory what no contact has, if the person has told MAX or asks by a role, as
// in "my dentist's number".
func (s *addressBook) readFind(in input) reading {
	args := wanted(in)
	if args.Detail == "" && args.Kind == "" && in.Topic.Is(findAction) && !in.Has(theBook) && !in.Exact {
		args.Detail = lastAsked(in).Detail
	}
	find := understanding.Call(findAction, args)
	if s.Memory == nil || s.hasCard(in, args) {
		return find
	}
	c := actions.Context{Context: in, Now: in.Now}
	people, _ := s.people(c, args.Name)
	question := in.Text
	if pointed := IsPronoun(in.Slots["which"]) || in.Slots["which"] == ""; pointed && len(people) == 1 {
		question = "what is " + people[0].Name + "'s " + cmp.Or(nouns[args.Detail], "number")
	}
	_, told := s.Memory(c, question)
	unplaced := args.Name == "" && IsPronoun(in.Slots["which"]) && in.Topic.Is("memory")
	role := len(people) == 0 && pattern.NewSentence(args.Name, nil).Is(byRole) && !in.Has(theBook)
	if told || role || unplaced {
		return understanding.Call("memory.recall", recallArgs{Question: question})
	}
	return find
}

func lastAsked(in input) (args findArgs) {
	_ = json.Unmarshal(in.Topic.Args, &args) // with none, nothing was asked
	return args
}

// readOther takes "and Tom's?" as the last question again.
func (s *addressBook) readOther(in input) reading {
	args := lastAsked(in)
	if args.Name = Bare(in.Slots["which"]); !s.hasCard(in, findArgs{Name: args.Name}) {
		return nil
	}
	return understanding.Call(findAction, args)
}

// readMore takes "and the address?" as being about the same person.
func (s *addressBook) readMore(in input) reading {
	if SpokenOf(in) == "" {
		return nil
	}
	return s.readFind(in)
}

func (s *addressBook) readAdd(in input) reading {
	args := addArgs{Name: Bare(in.Slots["which"])}
	values := in.Tagged("item")
	if in.Exact {
		values = []string{in.Slots["item"]}
	}
	for _, value := range append(values, args.Name) {
		if number, ok := spokenNumber(value); ok {
			args.Phone = number
		} else if address, ok := SpokenAddress(value); ok {
			args.Email = address
		} else {
			continue
		}
		if value == args.Name {
			args.Name = ""
		}
	}
	if IsPronoun(args.Name) || args.Name == "" && args.Phone+args.Email == "" {
		args.Name = ""
		if people, _ := s.people(actions.Context{Context: in}, SpokenOf(in)); len(people) == 1 {
			args.Name = people[0].Name
			if args.Phone+args.Email == "" && len(people[0].Emails) > 0 {
				args.Email = people[0].Emails[0].Value
			}
		}
	}
	return understanding.Call(addAction, args)
}
