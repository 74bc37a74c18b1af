package api

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"max/audit/settings"
	"max/internal/phrase"
	"max/internal/problem"
	"max/tiers/skills/answer/chat"
	"max/tiers/turn"
)

// The window shares its log, its runs and its conversation with the command line, and stored text
// never changes. So what MAX wrote for a terminal is reworded here, on its way to the page.

// places says, by command, where the window does the same.
var places = map[string]string{
	"approvals": "its card", "approve": "its card", "deny": "its card", "cancel": "its card", "retry": "its card",
	"audit": "Activity", "undo": "Activity", "runs": "Activity › Runs",
	"files": "Memory › Documents", "do": "Home, on the Today page",
	"config": "Settings", "setup": "Settings › Models", "keys": "Settings › Cloud", "tools": "Settings › Tools",
	"connect": "Settings › Connections", "connections": "Settings › Connections",
	"actions": "Settings › Sharing", "mcp": "Settings › Sharing", "restore": "Settings › General",
	"doctor": "Settings › Health", "serve": "Settings › Health",
}

// settingTitles has the settings whose titles are not the last part of their keys.
var settingTitles = map[string]string{
	"agent.max_calls": "Calls", "agent.max_seconds": "Time, in seconds", "agent.max_steps": "Steps",
	"budget.estimate_usd": "Estimate", "budget.monthly_usd": "Monthly budget",
	"cloud.max_tokens": "Longest answer", "cloud.model": "Cloud model", "local.model": "Local model",
	"dictation.vocabulary": "Your words", "login.start": "Start at login", "mcp.actions": "Sharing",
	"music.folder": "Music folder", "network.allow": "Allowed hosts",
	"qdrant.key_env": "Qdrant key", "qdrant.start": "Start Qdrant", "qdrant.url": "Qdrant address",
	"rates.base_url": "Exchange rates’ address", "weather.base_url": "Weather address",
	"runs.countdown_seconds": "Countdown", "runs.keep_days": "Days to keep steps", "runs.model": "Model for runs",
	"tools.timeout_seconds": "Wait for a server", "voice.lower_others": "Lower other sound",
	"wake.follow_up_seconds": "Follow-up", "wake.mode": "Wake mode", "weather.units": "Weather units",
}

const (
	clauseWords = "(?:[^.;`\\n]|\\.[^\\s`])*" // a point inside a word, as in an address, ends nothing
	storedID    = `"?[0-9a-f]{14}[0-9a-z]{4}"?`
)

var (
	// commandClause has the mark before it, and its first command's name.
	commandClause = regexp.MustCompile(`(^|[.;]\s|\n)` + clauseWords +
		"`(?:max|ollama) ([a-z]+)[^`]*`(?:" + clauseWords + "`[^`]*`)*" + clauseWords)
	dottedName = regexp.MustCompile(`\b[a-z]+\.[\w./:@+-]*\w`)
	numbered   = []struct {
		pattern *regexp.Regexp
		without string
	}{
		{regexp.MustCompile(`\b(run|request|again)(?: as)? ` + storedID), "$1"},
		{regexp.MustCompile(`\b(Undid|undo|Took back) row \d+`), "$1 an earlier step"},
		{regexp.MustCompile(`\b(reply|question|broken|break) (?:in|at) row \d+`), "$1"},
		{regexp.MustCompile(`^Row \d+: | that ends at row \d+`), ""},
	}
)

// plain rewords MAX's own text without commands, settings' keys, row numbers and ids.
func plain(text string) string {
	for _, n := range numbered {
		text = n.pattern.ReplaceAllString(text, n.without)
	}
	text = commandClause.ReplaceAllStringFunc(text, placeFor)
	return dottedName.ReplaceAllStringFunc(text, titleFor)
}

func placeFor(clause string) string {
	parts := commandClause.FindStringSubmatch(clause)
	mark, place := parts[1], places[parts[2]]
	switch {
	case place == "":
		return clause
	case strings.HasPrefix(mark, ";"):
		return mark + "see " + place
	}
	return mark + "See " + place
}

func titleFor(key string) string {
	if _, err := settings.Find(key); err != nil {
		return key
	}
	if model, ok := strings.CutPrefix(key, settings.Price.For("").Key); ok {
		return "the price of " + model
	}
	if model, ok := strings.CutPrefix(key, settings.CloudEnabled.For("").Key); ok {
		return "the switch of " + model
	}
	parts := strings.Split(key, ".")
	title := strings.ReplaceAll(parts[len(parts)-1], "_", " ")
	if len(parts) == 3 { // a provider's own
		title = parts[1] + " " + strings.NewReplacer("key env", "variable", "base url", "address").Replace(title)
	}
	return "“" + cmp.Or(settingTitles[key], phrase.Capital(title)) + "”"
}

func plainReport(report problem.Report) problem.Report {
	report.Message = plain(report.Message)
	if cause := report.Data["cause"]; cause != "" {
		report.Data = maps.Clone(report.Data)
		report.Data["cause"] = plain(cause)
	}
	return report
}

// quoting are the families whose replies hold the words of the person, or of their correspondents.
var quoting = []string{"note", "list", "memory", "mail", "news", "reminder", "summarize"}

// shown is a record for the page, which has a badge in place of the spoken mark of a model-only
// answer. What a model, a source or a person wrote stays word for word.
func shown(record turn.Record) turn.Record {
	record.Reply = chat.Unmarked(record.Reply)
	quotes := record.Model != "" || len(record.Sources) > 0 || slices.Contains(quoting, turn.Family(record.Skill))
	if !quotes || record.Status == turn.Failed || record.Status == turn.Waiting {
		record.Reply = plain(record.Reply)
	}
	if record.Error != nil {
		record.Error = new(plainReport(*record.Error))
	}
	return record
}
