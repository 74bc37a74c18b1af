package task

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/actions"
	"max/tiers/skills/agent/find"
	"max/tiers/skills/agent/goal"
	"max/tiers/skills/agent/parse"
	"max/tiers/skills/memory/english"
)

const (
	writeMail   = "mail.write"
	replyToMail = "mail.reply"
)

// draft writes a message of the person's words and what was found, and of nothing else. It goes to
// their Drafts if it has an address, and otherwise to their notes.
func (f filling) draft() ([]call, error) {
	reader, err := f.byName(f.recipient())
	if err != nil {
		return nil, err
	}
	calls, err := f.draftTo(reader.Words)
	if f.tell(seen, reader.Said); err == nil && !reader.Settled() {
		calls[0].Doubt = reader.Evidence()
	}
	if err == nil && f.Undone { // the message may speak of it
		calls[0].Doubt = join("An earlier part of that was not done.", calls[0].Doubt)
	}
	return calls, err
}

func (f filling) draftTo(to string) ([]call, error) {
	own, reason := f.ownWords()
	f.addressTopics()
	found, err := f.statement()
	if err != nil {
		return nil, err
	}
	replies := f.Found.Mail != "" && (says(f.Goal, "reply respond") || to == "" && says(f.Goal, "answer back"))
	onlyOpened := own != "" && len(f.Enclosed) == 0 && (replies || strings.HasPrefix(f.Found.Said, "I read "))
	address, pointsBack := f.foundAddress(), len(f.step.Says) == 0 || says(own, "it when")
	switch {
	case onlyOpened, address != "":
		found = ""
	case f.Booked != nil && (f.step.Need.Want == goal.Gap || found == "" && pointsBack):
		found = find.Sentence("I've put “" + f.Booked.Title + "” in my calendar for " + f.Booked.Say(f.now))
	}
	if f.step.Link == "with" && found != "" && says(f.step.Label, "his her their") {
		own = "" // the label only says what was found
	}
	own, found = f.answered(own, found)
	body := join(own, found, reason)
	if f.step.Need.Want == goal.Gap {
		body = join(found, own)
	}
	if body == "" {
		return nil, errors.New("I can't tell what it should say")
	}
	if isName(to) {
		body = "Hi " + phrase.Capital(to) + ",\n\n" + body
	}
	mail := actions.NewCall(writeMail, arguments{"to": cmp.Or(address, to), "subject": f.subject(), "text": body})
	if replies {
		mail = actions.NewCall(replyToMail, arguments{"id": f.Found.Mail, "text": body})
	}
	if (to+address != "" || replies) && f.plan(f.ctx, mail).Err() == nil {
		return []call{{Call: mail}}, nil
	}
	text, forWhom := body, ""
	if to != "" {
		forWhom = " to " + english.Retell(to)
	}
	if to != "" && !isName(to) {
		text = "To " + to + ". " + body
	}
	return []call{{
		Call: actions.NewCall(goal.Note.Action(), arguments{"label": find.DraftLead + text}),
		Said: "I saved a draft" + forWhom + " in your notes, and haven't sent it: “" + oneLine(body) + "”",
	}}, nil
}

var unanswered = pattern.Must(`(what|how much) (his|her|their|your) {thing} is`)

// answered makes one sentence of a finding and of own words that only ask for it: "what her share is".
func (f filling) answered(own, found string) (string, string) {
	slots, asks := pattern.NewSentence(own, nil).Slots(unanswered)
	if !asks || found == "" || f.Found.Words == "" || len(f.Enclosed) > 0 {
		return own, found
	}
	return "", find.Sentence("Your " + slots["thing"] + " is " + f.Found.Words)
}

// ownWords are what the person said that the message should say. Items that were found take the place of
// the words that described them, and are then no longer enclosed.
func (f filling) ownWords() (own, reason string) {
	own = message(f.step.Link, f.step.Label)
	for _, part := range f.step.Says {
		if english.Split(part).At(0).Among("so because") {
			reason = find.Sentence("That's " + addressed(part))
		} else {
			own = join(own, message("", part))
		}
	}
	f.Enclosed = slices.DeleteFunc(f.Enclosed, func(e enclosure) bool {
		inPlace := e.For != "" && len(e.Items) > 0 && len(e.Times) == 0 && e.Settled() && strings.Contains(own, e.For)
		if inPlace {
			own = strings.Replace(own, e.For, phrase.Join(e.Items), 1)
		}
		return inPlace
	})
	return own, reason
}

// addressTopics has the findings speak to the reader, where no one else is named whom "he" could mean.
func (f filling) addressTopics() {
	address := func(topic string) string {
		before, _, said := strings.Cut(f.Goal, topic)
		other := func(w english.Word) bool { return isSomeone(w) && !says(f.step.To, w.Low) }
		if !said || f.step.To == "" || english.Split(before+topic).Any(other) {
			return topic
		}
		return addressed(topic)
	}
	for i, e := range f.Enclosed {
		f.Enclosed[i].Topic = address(e.Topic)
	}
}

func isSomeone(w english.Word) bool {
	return w.Capital && w.Term != "" && !w.Temporal() && !strings.ContainsAny(w.Low, "'’") || w.Is("trade")
}

var naming = pattern.Must(`by name|(his|her|their) name`)

// byName looks up the reader, if they are described or the person wants them called by name.
func (f filling) byName(to string) (find.Finding, error) {
	described := parse.Whoever(to)
	if described == "" && (to == "" || isName(to) || !pattern.NewSentence(f.Goal, nil).Has(naming)) {
		return find.Finding{Words: to}, nil
	}
	who := goal.Subject{Asks: []string{"who " + cmp.Or(described, "is "+strings.TrimSuffix(to, " by name"))}}
	found, err := f.finder.Find(f.ctx, who, goal.Need{Want: goal.Person}, f.now)
	if err != nil {
		return found, errors.New("I found no name for " + english.Retell(to))
	}
	if len(found.Items) == 1 { // a row's name, without its figure
		found.Words = found.Items[0]
	}
	return found, nil
}

// foundAddress is the one email address that the goal looked up, for a message of the person's own words.
func (f filling) foundAddress() string {
	var found []string
	for word := range strings.FieldsSeq(f.Found.Line) {
		if strings.Contains(word, "@") {
			found = append(found, strings.Trim(word, "()<>,.;:"))
		}
	}
	if len(found) != 1 || f.step.Label == "" && len(f.step.Says) == 0 || !says(f.Found.Topic, "email") {
		return ""
	}
	return found[0]
}

// subject is empty where the message's first words must do.
func (f filling) subject() string {
	switch {
	case f.Booked != nil:
		return f.Booked.Title
	case f.step.Need.Want == goal.Gap:
		return "When I'm free"
	case f.uses() && !says(f.Found.Topic, "email"):
		return clip(find.Occasion(f.Found.Topic))
	}
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func isName(to string) bool {
	return to != "" && !says(to, "the my our a") && !english.Split(to).At(0).Owner && !strings.Contains(to, "@")
}

// recipient is who the person named. For "her", that is the last name in their own words.
func (f filling) recipient() string {
	if f.step.To != "" && !says(f.step.To, "him her them") {
		return f.step.To
	}
	before, _, _ := strings.Cut(f.Goal, " "+f.step.Words+" ")
	if f.step.To == "" && !says(f.Goal, "him her") {
		return ""
	}
	if name := parse.LastName(before); name != "" {
		return name
	}
	words := english.Split(before) // a recogniser may leave a name without its capital
	for i, w := range slices.Backward(words) {
		owns := w.Owner && !words.At(i-1).Among("the my our")
		if (owns || words.At(i-1).Among("with from") && !english.Known(w.Term)) && w.Term != "" && !w.Temporal() {
			return phrase.Capital(w.Low)
		}
	}
	return ""
}

var (
	asksTo   = pattern.Must(`[to] (asking|ask|telling|tell|reminding|remind) [him|her|them] to {deed}`)
	asksIf   = pattern.Must(`[to] [asking|ask] [him|her|them] (if|whether) {question}`)
	informs  = pattern.Must(`[to] (telling|letting|tell|let) (him|her|them) [know] [that] [{news}]`)
	saying   = pattern.Must(`((saying|[to] say|explaining|[to] mention|mentioning) [that]|that) {news}`)
	proposes = pattern.Must(`[to] (suggest|suggesting|offer|offering|propose|proposing)
		(it|that|the time) [{purpose}]`)
	thatDoes    = pattern.Must(`that (accepts|declines|confirms|cancels|requests|asks|thanks|invites)`)
	ofTheReader = pattern.Must(`him [know] [that] (he|he's|his)|her [know] [that] (she|she's|her)`)
	toOther     = map[string]string{
		"him": "you", "her": "you", "he": "you", "she": "you", "his": "your",
		"he's": "you're", "she's": "you're", "he'll": "you'll", "she'll": "you'll", "he'd": "you'd", "she'd": "you'd",
	}
)

// message turns what the person said of a message into words for its reader.
func message(link, label string) string {
	sentence := pattern.NewSentence(label, nil)
	first := strings.ToLower(append(strings.Fields(label), "")[0])
	if slots, ok := sentence.Slots(asksTo); ok {
		if !english.Split(slots["deed"]).Any(isSomeone) { // "his" can only be the reader's
			return "Could you " + addressed(slots["deed"]) + "?"
		}
		return "Could you " + slots["deed"] + "?"
	}
	if slots, ok := sentence.Slots(asksIf); ok {
		return find.Sentence("I'd like to know if " + addressed(slots["question"]))
	}
	if slots, ok := sentence.Slots(informs); ok && sentence.Has(ofTheReader) {
		return find.Sentence(addressed(slots["news"]))
	}
	if slots, ok := sentence.Slots(proposes); ok {
		return join("Would that suit you", slots["purpose"]) + "?"
	}
	if sentence.Begins(thatDoes) {
		verb := sentence.Words[1]
		return find.Sentence("I'm writing to " + strings.TrimSuffix(verb.Text, "s") + " " + addressed(label[verb.End:]))
	}
	for _, p := range []pattern.Pattern{informs, saying} {
		if slots, ok := sentence.Slots(p); ok {
			return find.Sentence(slots["news"])
		}
	}
	switch {
	case label == "":
		return ""
	case link == "about" || link == "regarding":
		return find.Sentence("I'm writing about " + label)
	case first == "ask" || first == "thank" || first == "confirm":
		return find.Sentence("I'm writing to " + addressed(label))
	case first == "to" || first == "about":
		return find.Sentence("I'm writing " + addressed(label))
	case link == "to":
		return find.Sentence("I'm writing to " + addressed(label))
	case link == "that" || link == "saying" || link == "say":
	case strings.HasSuffix(first, "ing"):
		return find.Sentence("I'm " + addressed(label))
	case says(first, "a an the") && link != "":
		return find.Sentence("This is " + label)
	}
	return find.Sentence(label)
}

// addressed speaks to the one whom the words spoke of first. In "if he can drive her", that is he.
func addressed(words string) string {
	all, reader := strings.Fields(words), ""
	for i, word := range all {
		low, next := strings.ToLower(word), english.Split(strings.Join(all[i+1:], " ")).At(0)
		if reader = cmp.Or(reader, subjectOf(low)); subjectOf(low) != reader {
			continue
		}
		all[i] = cmp.Or(toOther[low], word)
		switch {
		case low == "her" && next.Term != "" && !next.Is("verb") && !next.Temporal():
			all[i] = "your"
		case (low == "he" || low == "she") && i+1 < len(all):
			all[i+1] = afterYou(all[i+1])
		}
	}
	return strings.Join(all, " ")
}

// subjectOf is "he" or "she" for their forms, and else empty.
func subjectOf(word string) string {
	switch {
	case toOther[word] == "":
		return ""
	case word == "her" || strings.HasPrefix(word, "she"):
		return "she"
	}
	return "he"
}

var youForms = map[string]string{
	"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go",
	"isn't": "aren't", "wasn't": "weren't", "hasn't": "haven't", "doesn't": "don't",
}

// afterYou is the form that a verb takes when "he" becomes "you".
func afterYou(verb string) string {
	if stem, ends := strings.CutSuffix(verb, "ies"); ends && len(stem) > 1 {
		return stem + "y"
	}
	if w := english.Split(verb).At(0); w.Is("verb") && english.Stem(strings.TrimSuffix(verb, "s")) == w.Term {
		return cmp.Or(youForms[verb], strings.TrimSuffix(verb, "s"))
	}
	return cmp.Or(youForms[verb], verb)
}
