package mail

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"max/audit"
	"max/internal/pattern"
	"max/internal/phrase"
	"max/providers/mail"
	"max/tiers/actions"
	"max/tiers/connections"
)

const (
	longestText    = 10_000 // bytes
	subjectWords   = 8      // of one that is taken from the text
	mostDrafts     = 100
	whatShallItSay = "What should it say?"
)

type drafting = *actions.Outcome[*Drafted]

type writeArgs struct {
	Addressing
	Subject string `json:"subject,omitempty" jsonschema:"without it, the first words of the text"`
	Text    string `json:"text,omitempty"`
}

func (m *Mailbox) write(c actions.Context, args writeArgs) (drafting, error) {
	d, err := m.compose(c, args, actions.NewCall(writeAction, args))
	if err != nil {
		return nil, err
	}
	return m.keep(Drafted{Draft: d}), nil
}

// compose writes from the first mailbox that can send.
func (m *Mailbox) compose(c actions.Context, args writeArgs, call actions.Call) (Draft, error) {
	if _, err := m.connected(c); err != nil {
		return Draft{}, err
	}
	all := m.Services.Of(kindName)
	from := all[max(0, slices.IndexFunc(all, canSend))]
	d, err := m.blank(from)
	if err != nil {
		return d, err
	}
	if d.To, err = m.recipients(c, from, args.Addressing, call); err != nil {
		return d, err
	}
	d.Subject, d.Text = args.Subject, dictated(c, args.Text)
	return d.revised(c.Now)
}

func (m *Mailbox) blank(from connections.Connection) (Draft, error) {
	d := Draft{ID: audit.NewID(), Connection: from.ID, From: senderOf(from)}
	switch {
	case d.From.Address == "":
		return d, actions.Refuse(actions.Invalid,
			"I don't know your own address. Connect %s again, with your address and the server that sends.", from.Name)
	case len(drafts.All(m.Log)) >= mostDrafts:
		return d, actions.Refuse(actions.Invalid, "You have %d drafts waiting. Send or discard some first.", mostDrafts)
	}
	return d, nil
}

// dictated gives spoken words a capital and a full stop, and changes nothing else.
func dictated(c actions.Context, text string) string {
	text = strings.TrimSpace(text)
	if c.Via != actions.Conversation || text == "" {
		return text
	}
	words := strings.Fields(text)
	if !strings.ContainsAny(words[0], "@/") {
		text = phrase.Capital(text)
	}
	last := []rune(text)[len([]rune(text))-1]
	endsInWord := unicode.IsLetter(last) || unicode.IsDigit(last)
	if endsInWord && !strings.ContainsAny(words[len(words)-1], "@/") && !strings.Contains(text, "\n") {
		text += "."
	}
	return text
}

// revised checks a draft that has changed, and gives it a subject if it has none.
func (d Draft) revised(now time.Time) (Draft, error) {
	d.Text = printable(d.Text)
	switch {
	case d.Text == "":
		return d, actions.Need("text", actions.Words, whatShallItSay)
	case len(d.Text) > longestText:
		return d, actions.Refuse(actions.Invalid, "That's too long. Keep it to %d letters.", longestText)
	case len(d.To) > mostRecipients:
		return d, actions.Refuse(actions.Invalid, "That's too many people. I write to %d at most.", mostRecipients)
	}
	d.Subject = cmp.Or(phrase.Capital(mail.OneLine(d.Subject, longestSubject)), subjectFrom(d.Text))
	d.Revision, d.Changed = audit.NewID(), now
	return d, nil
}

var greeting = pattern.Must(`(hi|hello|hey|dear|good (morning|afternoon|evening)) [{name}]`)

func subjectFrom(text string) string {
	if first, rest, more := strings.Cut(text, "\n"); more && pattern.NewSentence(first, nil).Is(greeting) {
		text = rest
	}
	words := strings.Fields(text)
	if end := slices.IndexFunc(words, endsSentence); end >= 0 {
		words = words[:end+1]
	}
	if len(words) > subjectWords {
		words = append(words[:subjectWords-1], strings.TrimRight(words[subjectWords-1], ",;:")+"…")
	}
	return mail.OneLine(strings.TrimSuffix(strings.Join(words, " "), "."), longestSubject)
}

type replyArgs struct {
	ID string `json:"id,omitempty" jsonschema:"the message; without it, the newest that passes the filter"`
	Filter
	All  bool   `json:"all,omitempty" jsonschema:"also to everybody else that it went to"`
	Text string `json:"text,omitempty"`
}

func (m *Mailbox) reply(c actions.Context, args replyArgs) (drafting, error) {
	found, err := m.picked(c, args.ID, args.Filter)
	if err != nil {
		return nil, err
	}
	if latest := latestOfEach(found); args.From != "" && len(latest) > 1 {
		return nil, actions.Ask(whichMessage(latest))
	}
	original := found[0]
	from, err := m.Services.Get(original.connection)
	if err != nil {
		return nil, err
	}
	d, err := m.blank(from)
	if err != nil {
		return nil, err
	}
	if d.To = original.answerers(d.From, args.All); len(d.To) == 0 {
		return nil, actions.Refuse(actions.Invalid, "That email gives no address to reply to.")
	}
	d.Subject, d.Thread, d.Text = original.Subject, original.Thread, dictated(c, args.Text)
	if !strings.HasPrefix(strings.ToLower(d.Subject), "re:") {
		d.Subject = "Re: " + d.Subject
	}
	if d.Text == "" { // new mail must not change what the answer is a reply to
		call := actions.NewCall(replyAction, replyArgs{ID: original.id(), All: args.All})
		text := "What should I reply to " + namesOf(d.To) + "?"
		return nil, actions.Ask(actions.Question{Text: text, Takes: actions.Words, Call: call, Argument: "text"})
	}
	if d, err = d.revised(c.Now); err != nil {
		return nil, err
	}
	return m.keep(Drafted{Draft: d}), nil
}

func (m *message) answerers(self mail.Person, all bool) []mail.Person {
	people := withPeople(nil, m.ReplyTo...)
	if len(people) == 0 && m.From.Address != "" {
		people = append(people, m.From)
	}
	for _, other := range m.Others {
		if all && !strings.EqualFold(other.Address, self.Address) {
			people = withPeople(people, other)
		}
	}
	return people
}

// latestOfEach keeps the newest message of each of the first few senders.
func latestOfEach(messages []*message) (latest []*message) {
	for _, m := range messages {
		same := func(other *message) bool { return strings.EqualFold(other.From.Address, m.From.Address) }
		if len(latest) < mostChoices && !slices.ContainsFunc(latest, same) {
			latest = append(latest, m)
		}
	}
	return latest
}

func whichMessage(messages []*message) actions.Question {
	q := actions.Question{Takes: actions.OneOf, Argument: "id"}
	var all []string
	for _, m := range messages {
		all = append(all, "“"+m.Subject+"” from "+nameOf(m.From))
		q.Choices = append(q.Choices, actions.Choice{ID: m.id(), Name: nameOf(m.From), Words: m.Subject + " email"})
	}
	q.Text = "Reply to which: " + strings.Join(all, ", or ") + "?"
	return q
}

type draftArgs struct {
	ID string `json:"id,omitempty" jsonschema:"the draft; without it, the newest"`
}

func (m *Mailbox) draft(c actions.Context, id string) (Draft, error) {
	if _, err := m.connected(c); err != nil {
		return Draft{}, err
	}
	if d, found := drafts.Get(m.Log, id); found {
		return d, nil
	}
	if all := m.newestDrafts(); id == "" && len(all) > 0 {
		return all[0], nil
	}
	if a, tried := attempts.Get(m.Log, id); tried {
		return Draft{}, actions.Refuse(actions.NotFound, "%s", a.say(c.Now))
	}
	return Draft{}, actions.Refuse(actions.NotFound, "I have no draft waiting.")
}

func (m *Mailbox) newestDrafts() []Draft {
	all := drafts.All(m.Log)
	slices.SortFunc(all, func(a, b Draft) int {
		return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(b.Revision, a.Revision))
	})
	return all
}

type changeArgs struct {
	draftArgs
	Addressing
	Also    bool   `json:"also,omitempty" jsonschema:"add the recipients and the text to those that it has"`
	Subject string `json:"subject,omitempty"`
	Text    string `json:"text,omitempty"`
	Replace string `json:"replace,omitempty" jsonschema:"the words that text takes the place of; without it, all"`
}

func (m *Mailbox) change(c actions.Context, args changeArgs) (drafting, error) {
	d, err := m.draft(c, args.ID)
	if err != nil {
		return nil, err
	}
	before := d
	if d.To, err = m.readdressed(c, d, args.Addressing, args.Also, actions.NewCall(changeAction, args)); err != nil {
		return nil, err
	}
	switch {
	case args.Text == "" && args.Subject+args.To+args.Chosen == "":
		return nil, actions.Need("text", actions.Words, whatShallItSay)
	case args.Text == "":
	case args.Replace != "":
		if d.Text, err = replaced(d.Text, args.Replace, args.Text); err != nil {
			return nil, err
		}
	case args.Also:
		d.Text += " " + dictated(c, args.Text)
	default:
		d.Text = dictated(c, args.Text)
	}
	if args.Subject != "" || d.Subject == subjectFrom(before.Text) {
		d.Subject = args.Subject
	}
	if d, err = d.revised(c.Now); err != nil {
		return nil, err
	}
	return m.keep(Drafted{Draft: d, Replaces: before.filedID()}), nil
}

// readdressed is the draft's own recipients if no others are named.
func (m *Mailbox) readdressed(
	c actions.Context, d Draft, a Addressing, also bool, call actions.Call,
) ([]mail.Person, error) {
	if a == (Addressing{}) {
		return d.To, nil
	}
	from, err := m.Services.Get(d.Connection)
	if err != nil {
		return nil, err
	}
	people, err := m.recipients(c, from, a, call)
	if also {
		people = withPeople(d.To, people...)
	}
	return people, err
}

// replaced changes whole words only, and whatever their case.
func replaced(text, old, with string) (string, error) {
	words, err := regexp.Compile(`(?i)(?:^|[^\pL\pN])(` + regexp.QuoteMeta(old) + `)(?:$|[^\pL\pN])`)
	if err != nil || !words.MatchString(text) {
		return "", actions.Refuse(actions.Invalid, "The draft doesn't say “%s”. It says: %s", old, quoted(text))
	}
	at := words.FindStringSubmatchIndex(text)
	if at[2] == 0 {
		with = phrase.Capital(with)
	}
	return text[:at[2]] + strings.TrimSuffix(with, ".") + text[at[3]:], nil
}

func (m *Mailbox) discard(c actions.Context, args draftArgs) (drafting, error) {
	d, err := m.draft(c, args.ID)
	if err != nil {
		return nil, err
	}
	return m.keep(Drafted{Draft: d, Discarded: true, Replaces: d.filedID()}), nil
}

// Outbox is what waits to be sent, and what came of the last sending.
type Outbox struct {
	Drafts []Draft  `json:"drafts" jsonschema:"the newest first"`
	Last   *Attempt `json:"last,omitempty"`
}

func (m *Mailbox) outbox(c actions.Context, _ actions.None) (*actions.Outcome[Outbox], error) {
	outbox := Outbox{Drafts: append([]Draft{}, m.newestDrafts()...)}
	for _, a := range attempts.All(m.Log) {
		if outbox.Last == nil || a.At.After(outbox.Last.At) {
			outbox.Last = &a
		}
	}
	_, err := m.connected(c)
	return actions.Answer(outbox), err
}

// Reply implements actions.Result.
func (o Outbox) Reply(now time.Time) actions.Reply {
	switch {
	case len(o.Drafts) == 0 && o.Last == nil:
		return actions.Reply{Text: "I have no draft waiting, and I've sent nothing."}
	case len(o.Drafts) == 0:
		return actions.Reply{Text: "I have no draft waiting. " + o.Last.say(now)}
	case o.Last != nil && o.Last.Draft == o.Drafts[0].ID:
		return o.Drafts[0].shown(o.Last.say(now))
	case o.Last != nil && o.Last.At.After(o.Drafts[0].Changed):
		reply := o.Drafts[0].shown("That one hasn't been sent.")
		reply.Text = sentences(o.Last.say(now), reply.Text)
		return reply
	case len(o.Drafts) > 1:
		return o.Drafts[0].shown("It hasn't been sent. You have " + phrase.Count(len(o.Drafts)-1, "older draft") + ".")
	}
	return o.Drafts[0].shown("It hasn't been sent.")
}
