package find

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"max/internal/phrase"
	"max/retrieval/tables"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/memory/english"
)

// Amount is a number with its unit or currency sign, if it has one. Its JSON is a stored format.
type Amount struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitempty"`
}

const currencySigns, currencies = "$€£¥₹", "dollars euro euros pounds rupees"

func (a Amount) String() string {
	rounded := math.Round(a.Value*100) / 100
	switch digits := humanize.Commaf(rounded); {
	case a.Unit == "":
		return digits
	case !strings.ContainsAny(a.Unit, currencySigns):
		return digits + " " + a.Unit
	case rounded == math.Trunc(rounded):
		return a.Unit + digits
	}
	return a.Unit + humanize.FormatFloat("#,###.##", rounded)
}

var (
	// figure is a number that is no part of a code, a date or a time.
	figure  = regexp.MustCompile(`(?:^|[\s(:=])(([` + currencySigns + `]?)(\d[\d,]*(?:\.\d+)?)(?: ?(°?[a-zA-Z]+|%))?)`)
	phone   = regexp.MustCompile(`\d[\d ()-]{5,}\d`)
	goesOn  = regexp.MustCompile(`^[-/:]\d|^\d`)
	ofMoney = "cost costs price bill paid pay spent owe owes rent fee quote total amount charge charged " +
		"premium deposit gbp usd eur rs"
)

const units = "km kg g m cm mm l ml mi miles mile hours hrs h kwh c f °c °f % eur usd gbp feet ft inches lbs oz " +
	"days rupees euro acres hectares celsius fahrenheit kilos yards" +
	" metres meters centimetres centimeters kilometres kilometers litres liters"

func (s *search) amountsIn(l *line) (found []candidate[Amount]) {
	var taken []phrase.Span
	for _, m := range phrase.Moments(l.text, s.now) {
		if m.HasDate || m.HasMeridiem {
			taken = append(taken, m.Spans...)
		}
	}
	for _, at := range figure.FindAllStringSubmatchIndex(l.text, -1) {
		digits := strings.TrimRight(l.text[at[6]:at[7]], ",")
		value, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
		inDate := slices.ContainsFunc(taken, func(t phrase.Span) bool { return t.Start <= at[6] && at[6] < t.End })
		c := candidate[Amount]{Span: phrase.Span{Start: at[2], End: at[7]}, line: l}
		c.value = Amount{Value: value, Unit: l.text[at[4]:at[5]]}
		if err != nil || inDate && c.value.Unit == "" || goesOn.MatchString(l.text[at[7]:]) {
			continue
		}
		if at[8] >= 0 && c.value.Unit == "" {
			word := l.text[at[8]:at[9]]
			if slices.Contains(strings.Fields(units), strings.ToLower(word)) || english.Split(word).Has("unit") {
				c.value.Unit, c.End = word, at[9]
			}
		}
		if c.value.Unit != "" {
			c.score = inText
		}
		found = append(found, c)
	}
	return found
}

func (s *search) amounts(q query) []candidate[Amount] {
	if len(q.things()) > 0 || q.About != "" { // any sum of money is an amount, whether or not its line says so
		q.terms = filter(q.terms, func(t term) bool { return !t.Among("amount price") })
	}
	return pick(s, q, picking[Amount]{
		question: q.question("how much is"),
		same:     func(a, b Amount) bool { return a.Value == b.Value },
		in: func(l *line) []candidate[Amount] {
			found := s.amountsIn(l)
			for i, c := range found {
				if q.mentions(ofMoney) && strings.ContainsAny(c.value.Unit, currencySigns) {
					found[i].score += inText
				}
				if q.mentions("bill invoice quote") && mentions(l.text, "total due") ||
					q.mentions("total") && isTotal(c) {
					found[i].score += inNeighbor
				}
			}
			return found
		},
	})
}

func (s *search) amount(q query) (Finding, error) {
	if a := s.recall(q.question("how much is")); a.known() && a.Table != nil && a.Value != nil && q.mayBeIn(a) {
		return fromTable(a, q), nil
	}
	all := s.amounts(q)
	if len(all) == 0 {
		return Finding{}, q.lacking("figure")
	}
	found := all[0].finding(all[0].value.String())
	found.Amounts = []Amount{all[0].value}
	return found, nil
}

// mayBeIn reports whether an answer is from the place that the query names, if it names one.
func (q query) mayBeIn(a answer) bool {
	place := newQuery(goal.Subject{Source: q.Source})
	return len(place.terms) == 0 || place.touches(english.Split(fileName(a.Sources[0].Path)))
}

// inTables asks for a figure in each of the ways that a table may account for.
func (s *search) inTables(q query, lead string, operations ...tables.Operation) (Finding, bool) {
	what := cmp.Or(strings.TrimSpace(q.ask+" "+q.Part), q.Source)
	var questions []string
	if q.Source != "" && what != q.Source {
		questions = append(questions, lead+" "+what+" "+q.When+" in "+withoutExtension(q.Source))
	}
	for _, question := range append(questions, lead+" "+what+" "+q.When, what+" "+q.When) {
		a := s.recall(strings.Join(strings.Fields(question), " "))
		if a.known() && a.Table != nil && a.Value != nil && slices.Contains(operations, a.Table.Operation) {
			found := fromTable(a, q)
			found.Words = a.Words
			return found, true
		}
	}
	return Finding{}, false
}

func (s *search) sum(subject goal.Subject) (Finding, error) {
	subject.Figure = ""
	q := newQuery(subject)
	var found Finding
	summed := false
	if lacks := denies(q.ask) || q.mentions("still yet"); !lacks || len(s.pickedRows(q).lines) < 2 {
		found, summed = s.inTables(q, "what is the total of", tables.Sum)
	}
	if !summed {
		var err error
		if found, err = s.addends(q); errors.Is(err, errSummed) {
			found.Topic, found.Line = q.topic(), ""
			return found, nil
		} else if err != nil {
			return found, err
		}
		total, terms := Amount{Unit: found.Amounts[0].Unit}, []string{}
		for _, a := range found.Amounts {
			total.Value, terms = total.Value+a.Value, append(terms, a.String())
			found.Doubtful = found.Doubtful || a.Unit != total.Unit
			if a.Unit != "" && total.Unit != "" && english.Stem(a.Unit) != english.Stem(total.Unit) {
				return found, notFound("I can't add %s to %s.", a, found.Amounts[0])
			}
		}
		found.Amounts, found.Words = []Amount{total}, total.String()
		found.Said = Sentence(phrase.Join(terms) + " come to " + found.Words)
		if len(terms) == 1 {
			found.Said, found.Doubtful = "I found only one amount to add up: "+found.Words+".", true
		}
	}
	found.Topic, found.Line, found.Items = "total of "+q.topic(), "", nil
	if isQuestion(english.Split(q.ask).At(0)) {
		found.Topic = q.topic() + ", in total"
	}
	return found, nil
}

// errSummed says that a text gives the total itself.
var errSummed = errors.New("it is added up already")

// isTotal reports whether a sum of money is the first after the word "total".
func isTotal(c candidate[Amount]) bool {
	before := strings.ToLower(c.line.text[:c.Start])
	at := max(strings.LastIndex(before, "total"), strings.LastIndex(before, "amount due"))
	first := at >= 0 && !strings.ContainsAny(before[at:], currencySigns)
	return c.value.isMoney() && first && !mentions(before, "subtotal")
}

// addends are one amount for each thing that is named, or else all those that are about the one thing.
func (s *search) addends(q query) (found Finding, err error) {
	if rows := s.pickedRows(q); len(rows.lines) > 1 && len(q.Asks) == 1 {
		return s.amountsOf(rows.lines, q)
	}
	if q.Subject = apart(q.Subject); len(q.Asks) > 1 {
		return s.several(q.Subject, goal.Need{Want: goal.Number})
	}
	if mentions(q.ask, "two three both") {
		if rivals := s.rivals(q.Subject); len(rivals) > 1 {
			return sideBySide(rivals), nil
		}
	}
	all := s.amounts(q)
	if i := slices.IndexFunc(all, isTotal); i >= 0 && all[i].line.of == all[0].line.of && all[i].line.of.kind == aFile {
		found = all[i].finding(all[i].value.String())
		found.Amounts = []Amount{all[i].value}
		return found, errSummed
	}
	all = filter(all, func(c candidate[Amount]) bool { return !mentions(c.line.text, "total subtotal") })
	if place := newQuery(goal.Subject{Source: q.Source}); len(all) == 0 && len(place.things()) > 0 {
		if rows := wholeTable(place, s.shelf(place)).lines; len(rows) > 0 {
			found, err = s.amountsOf(rows, q)
			found.Doubtful = true
			return found, err
		}
	}
	if len(all) == 0 {
		return found, q.lacking("figures")
	}
	best := all[0]
	all = filter(all, func(c candidate[Amount]) bool {
		together := c.line.of == best.line.of || c.line.of.kind != aFile && best.line.of.kind != aFile
		return together && c.value.Unit == best.value.Unit && q.fit(c.line).score >= q.fit(best.line).score-inText
	})
	for _, c := range all {
		found.Amounts, found.Sources = append(found.Amounts, c.value), append(found.Sources, c.line.source)
		// Rows have several columns, and a table's own reading has just failed.
		found.Doubtful = found.Doubtful || c.line.row || !q.fit(c.line).plainly
	}
	found.Doubtful = found.Doubtful || len(all) == 1
	return found, nil
}

func (s *search) count(subject goal.Subject) (Finding, error) {
	subject.Figure = ""
	q := newQuery(subject)
	found, counted := Finding{}, false
	if subject.From == "" {
		found, counted = s.inTables(q, "how many", tables.Count, tables.Sum)
	}
	if !counted {
		var err error
		if found, err = s.find(subject, goal.Need{Want: goal.Items}); err != nil {
			return found, err
		}
		if len(found.Amounts) == 0 {
			found.Amounts = []Amount{{Value: float64(len(found.Items))}}
		}
		found.Words = found.Amounts[0].String()
		found.Said = "I count " + found.Words + "."
	}
	found.Topic, found.Line = "number of "+strings.TrimPrefix(q.topic(), "the "), ""
	if isQuestion(english.Split(q.ask).At(0)) {
		found.Topic = q.ask
	}
	if found.List != "" {
		found.Topic = "items on the " + found.List + " list"
	}
	return found, nil
}
