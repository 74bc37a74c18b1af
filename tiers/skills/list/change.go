package list

import (
	"strings"
	"time"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
)

type changeArgs struct {
	List     string `json:"list,omitempty" jsonschema:"the list's name, such as shopping"`
	Item     string `json:"item,omitempty" jsonschema:"the item as it is now"`
	ID       string `json:"id,omitempty" jsonschema:"the item's id, in place of list and item"`
	To       string `json:"to,omitempty" jsonschema:"the item as it should be"`
	Quantity string `json:"quantity,omitempty" jsonschema:"in place of to, only a new quantity, such as 2 kg"`
}

// Changed is an item with new words.
type Changed struct {
	List string `json:"list"`
	ID   string `json:"id"`
	From string `json:"from"`
	To   string `json:"to"`
}

// Reply implements actions.Result.
func (c Changed) Reply(time.Time) actions.Reply {
	return about("Changed "+c.From+" to "+c.To+" on the "+c.List+" list.", c.List, []string{c.ID})
}

func (k keeper) change(_ actions.Context, args changeArgs) (*actions.Outcome[Changed], error) {
	if args.ID == "" && strings.TrimSpace(args.Item) == "" {
		return nil, actions.Need("item", actions.Name, "Which item should I change?")
	}
	s, err := k.pick(args.ID, args.List, []string{args.Item})
	if err != nil {
		return nil, err
	}
	it, text := s.found[0], strings.TrimSpace(args.To)
	if quantity := strings.TrimSpace(args.Quantity); text == "" && quantity != "" {
		text = withQuantity(it.Text, quantity)
	}
	switch {
	case text == "":
		return nil, actions.Need("to", actions.Words, "What should I change "+it.Text+" to?")
	case len(text) > longestItem:
		return nil, errTooMuch
	}
	result := Changed{List: it.List, ID: it.ID, From: it.Text, To: text}
	it.Text = text
	return actions.Commit(result, func(tx *audit.Tx) error { return items.Put(tx, it.ID, it) }), nil
}

var measure = pattern.Must(`[a] (g|grams|kg|kilo|kilos|lb|lbs|pound|pounds|oz|ounces|ml|l|liter|liters|litre|litres|
	pint|pints|gallon|gallons|meters|metres|bag|bags|bottle|bottles|box|boxes|bunch|bunches|can|cans|carton|cartons|
	jar|jars|loaf|loaves|pack|packs|packet|packets|pair|pairs|roll|rolls|tin|tins|tub|tubs) [of]`)

// parts takes "2 bottles of milk" apart into "2", "bottles of" and "milk". Any may be empty.
func parts(text string) (number, unit, thing string) {
	if found := phrase.Numbers(text); len(found) > 0 && found[0].Start == 0 && !found[0].Ordinal {
		number, text = text[:found[0].End], text[found[0].End:]
	} else if article, rest, _ := strings.Cut(text, " "); article == "a" || article == "an" {
		number, text = article, rest
	}
	words, cut := pattern.NewSentence(text, nil), 0
	for _, end := range words.Ends(measure, 0) {
		cut = max(cut, words.Words[end-1].End)
	}
	return number, strings.TrimSpace(text[:cut]), strings.TrimSpace(text[cut:])
}

func isQuantity(text string) bool {
	number, _, thing := parts(text)
	return number != "" && thing == ""
}

// withQuantity keeps an item's unit, unless the new quantity has its own.
func withQuantity(text, quantity string) string {
	_, unit, thing := parts(text)
	if _, newUnit, _ := parts(quantity); newUnit != "" {
		unit = "of"
	}
	return strings.Join(strings.Fields(quantity+" "+unit+" "+thing), " ")
}
