package currency

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/understanding"
)

const longestName = 3 // words

var (
	signed = regexp.MustCompile(`([$€£¥₹])\s?(\d(?:[\d,.]*\d)?(?: (?:thousand|million|billion))?)`)
	signs  = map[string]string{"$": "dollars", "€": "euros", "£": "GBP", "¥": "yen", "₹": "INR"}

	ofMoney   = pattern.Must(`rate|rates|worth|exchange|value|currency|trading|forex`)
	reversing = pattern.Must(`other way|reverse|vice versa`)
	// A word after one of leads stands where a currency would, unless it is one of plain.
	leads = strings.Fields(`in into to against many versus`)
	plain = strings.Fields(`a an the one my it that this me i is are be get know convert change exchange see buy
		today now right total cash money currency rate rates value in into to of for and please day`)
)

// mention is a currency as it was named, with the amount before it.
type mention struct {
	name   string
	amount *float64
	known  bool
	wanted bool // it follows "how many"
}

func spellSigns(text string) string {
	return signed.ReplaceAllStringFunc(text, func(amount string) string {
		parts := signed.FindStringSubmatch(amount)
		return parts[2] + " " + signs[parts[1]]
	})
}

// mentions finds the currencies, and the unknown words that stand in their places.
func mentions(text string) (found []mention) {
	s, numbers := pattern.NewSentence(text, nil), phrase.Numbers(text)
	words := pattern.Texts(s.Words)
	for i := 0; i < len(words); i++ {
		start := s.Words[i].Start
		m := mention{name: words[i], wanted: i > 0 && (words[i-1] == "many" || words[i-1] == "much")}
		inNumber := false
		for _, n := range numbers {
			inNumber = inNumber || n.Start <= start && start < n.End
			if n.End <= start && strings.TrimSpace(text[n.End:start]) == "" {
				m.amount = &n.Value
			}
		}
		length := nameAt(words[i:])
		placed := m.amount != nil || i > 0 && slices.Contains(leads, words[i-1])
		switch {
		case length > 0:
			m.name, m.known = strings.Join(words[i:i+length], " "), true
			i += length - 1
		case inNumber || !placed || slices.Contains(plain, words[i]):
			continue
		case nameAt(words[i+1:]) > 0: // "Jamaican dollars" are not just any dollars
			m.name += " " + words[i+1]
			i++
		}
		found = append(found, m)
	}
	return found
}

func nameAt(words []string) int {
	for n := min(longestName, len(words)); n > 0; n-- {
		if isCurrency(strings.Join(words[:n], " ")) {
			return n
		}
	}
	return 0
}

func read(in understanding.Input) *understanding.Reading {
	text := spellSigns(in.Text)
	found := mentions(text)
	known := slices.DeleteFunc(slices.Clone(found), func(m mention) bool { return !m.known })
	if len(known) >= 2 {
		found = known
	}
	var amount *float64
	if numbers := phrase.Numbers(text); len(numbers) > 0 {
		amount = &numbers[0].Value
	}
	var last Conversion
	partial := in.Topic.Is(action) && len(found) < 2 && !in.Has(ofMoney)
	if partial && json.Unmarshal(in.Topic.Result, &last) == nil && last.Value != nil {
		return in.Call(last.following(found, amount, in.Has(reversing)))
	}
	isMoney := func(m mention) bool { return m.name != "pound" && m.name != "pounds" }
	if !slices.ContainsFunc(known, isMoney) && !in.Has(ofMoney) || in.Exact && len(known) < 2 {
		return nil
	}
	switch len(found) {
	case 0:
		return in.Call(arguments{Amount: amount})
	case 1:
		return in.Call(arguments{Amount: amount, From: found[0].name})
	}
	from, to := found[0], found[1]
	if from.amount == nil && (to.amount != nil || from.wanted) {
		from, to = to, from
	}
	if from.amount != nil {
		amount = from.amount
	}
	return in.Call(arguments{Amount: amount, From: from.name, To: to.name})
}

// following fills in what "and in yen" or "what about 200" leaves out.
func (c Conversion) following(found []mention, amount *float64, reversed bool) arguments {
	args := arguments{Amount: &c.Amount, From: c.From, To: c.To}
	if amount != nil {
		args.Amount = amount
	}
	switch {
	case reversed:
		args.From, args.To = c.To, c.From
	case len(found) == 0:
	case found[0].amount == nil:
		args.To = found[0].name
	case codeOf(found[0].name, c.To) == c.To:
		args.From, args.To = c.To, c.From
	default:
		args.From = found[0].name
	}
	return args
}

// isSigned accepts an amount such as $40. A slot may have lost the sign, so the reader counts the currencies.
func isSigned(text string) bool {
	text = strings.TrimLeft(text, "$€£¥₹ ")
	found := phrase.Numbers(text)
	return len(found) == 1 && phrase.Cut(text, found[0].Span) == ""
}
