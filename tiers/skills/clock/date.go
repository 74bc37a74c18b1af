package clock

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
	"max/tiers/skill"
)

var (
	dateWord = pattern.Must(`date|dates|day|month|year|weekday|today|today's|todays|tomorrow|tomorrow's|yesterday|yesterday's`)
	// "What day is my flight?" asks about the thing, not the calendar.
	dateOfEvent = pattern.Must(`my|our|his|her|their|due|expire|expires|expiration|born|died|release|released|weather|happened|off|holiday|holidays|
		(day|date|year|month) (did|should|can|do (i|we))`)
	askingDay = pattern.Must(`(what|which) (day|date|month|year|weekday)|(the|current|today's|todays|tomorrow's|tomorrows|full|calendar) date|
		day of the (week|month)|(day|date|month|year) (it is|is it)|what is (today|tomorrow)`)
	yearAsked  = pattern.Must(`(what|which|current) year|the year`)
	monthAsked = pattern.Must(`(what|which|current) month|is the month`)
	weekAsked  = pattern.Must(`(what|which) week|week number`)
	dayAsked   = pattern.Must(`day|date`)
	leapYear   = pattern.Must(`leap year`)
	timeToo    = pattern.Must(`time`)
	yesOrNo    = pattern.Must(`(is (it|today|tomorrow)|are we) {rest}`)
	past       = pattern.Must(`was|did|since|ago`)
	possessive = regexp.MustCompile(`(?i)\b(today|tomorrow|yesterday|[a-z]+day)['’]s\b|\b(today|tomorrow|yesterday)s\b`)
)

// dated finds the days that the request names, leaving out a mere "today" beside another.
func dated(c router.Call, now time.Time) []phrase.Moment {
	text := possessive.ReplaceAllString(c.Text, "$1$2")
	found := slices.DeleteFunc(phrase.Moments(text, now), func(m phrase.Moment) bool { return m.Time.Equal(now) && m.Relative })
	if !c.Has(past) {
		return found
	}
	// "Since March 3" is the last one, and so is "since Monday".
	for _, earlier := range []time.Time{now.AddDate(0, 0, -7), now.AddDate(0, -1, 0), now.AddDate(-1, 0, 0)} {
		again := phrase.Moments(text, earlier)
		if len(found) == 1 && len(again) == 1 && found[0].Time.After(now) && again[0].Time.Before(now) {
			return again
		}
	}
	return found
}

func tellDate(c router.Call) (skill.Plan, bool) {
	now, where := c.Now, ""
	if places := placesIn(c.Text); len(places) > 0 {
		now, where = now.In(places[0].zone), " in "+places[0].name
	}
	days := dated(c, now)
	if !c.Exact && (c.Has(dateOfEvent) || !c.Has(dateWord) && len(days) == 0 || !c.Has(askingDay) && !plainly(c)) {
		return skill.Plan{}, false
	}
	if c.Has(leapYear) {
		return tellLeapYear(c), true
	}
	if reply := tellPeriod(c, now, days); reply != "" {
		return told(now, reply), true
	}
	today := now.Format("Monday, January 2, 2006")
	if c.Has(timeToo) {
		today = phrase.SayClock(now) + " on " + today
	}
	if len(days) == 0 {
		return told(now, "It's "+today+where+"."), true
	}
	t := days[len(days)-1].Time
	switch ahead := phrase.DaysBetween(now, t); {
	case t.IsZero():
		return noSuchDay(), true
	case pattern.NewSentence(c.Text, nil).Is(yesOrNo) && !strings.Contains(pattern.Plain(c.Text), "tomorrow"), ahead == 0:
		return told(now, "It's "+today+where+"."), true
	case strings.HasPrefix(pattern.Plain(c.Text), "is tomorrow"):
		t = now.AddDate(0, 0, 1)
		fallthrough
	case ahead == 1:
		return told(t, "Tomorrow is "+phrase.SayDate(t, now)+where+"."), true
	case ahead < 0:
		return told(t, "That was "+phrase.SayDate(t, now)+"."), true
	}
	return told(t, "That's "+phrase.SayDate(t, now)+"."), true
}

func noSuchDay() skill.Plan {
	return skill.Plan{Answer: skill.Answer{Status: skill.Failed, Reply: "The calendar has no such day."}}
}

func tellPeriod(c router.Call, t time.Time, days []phrase.Moment) string {
	lead := "It's "
	if len(days) > 0 && phrase.DaysBetween(t, days[0].Time) != 0 {
		t, lead = days[0].Time, "That's "
	}
	switch _, week := t.ISOWeek(); {
	case c.Has(dayAsked) || t.IsZero():
		return ""
	case c.Has(monthAsked):
		return lead + t.Format("January 2006.")
	case c.Has(yearAsked):
		return lead + t.Format("2006.")
	case c.Has(weekAsked):
		return fmt.Sprintf("%sweek %d.", lead, week)
	}
	return ""
}

func tellLeapYear(c router.Call) skill.Plan {
	year := c.Now.Year()
	if strings.Contains(pattern.Plain(c.Text), "next year") {
		year++
	}
	for _, n := range phrase.Numbers(c.Text) {
		if n.Value > 1582 && n.Value < 1e4 {
			year = int(n.Value)
		}
	}
	next := year + 1
	for !leap(next) {
		next++
	}
	is := "is not"
	if leap(year) {
		is = "is"
	}
	return skill.Plan{Answer: skill.Answer{Reply: fmt.Sprintf("%d %s a leap year. The next is %d.", year, is, next)}}
}

func leap(year int) bool { return time.Date(year, 12, 31, 0, 0, 0, 0, time.UTC).YearDay() == 366 }

var (
	counting = pattern.Must(`until|till|til|to|before|since|between|away|left|ago|far`)
	howLong  = pattern.Must(`how (many|long|far|much)|days|weeks`)
	inWeeks  = pattern.Must(`many weeks`)
	inHours  = pattern.Must(`many (hours|minutes|seconds)`)
	yearEnd  = regexp.MustCompile(`(?i)\b(?:left|remaining|remain) (?:in|of) (?:the|this) (year|month)|\bleft this (year|month)`)
)

func countDays(c router.Call) (skill.Plan, bool) {
	c.Text = yearEnd.ReplaceAllString(c.Text, "until the end of the $1$2")
	days := dated(c, c.Now)
	if len(days) == 0 || !c.Exact && (!c.Has(counting) || c.Has(dateOfEvent) || !c.Has(howLong) && !plainly(c)) {
		return skill.Plan{}, false
	}
	from, to := c.Now, days[len(days)-1]
	if len(days) > 1 {
		from = days[0].Time
		if again := phrase.Moments(c.Text, from); to.Time.Before(from) && len(again) == len(days) {
			to = again[len(again)-1]
		}
	}
	if from.IsZero() || to.Time.IsZero() {
		return noSuchDay(), true
	}
	n := phrase.DaysBetween(from, to.Time)
	count := max(n, -n)
	length, target := phrase.Count(count, "day"), phrase.SayDate(to.Time, c.Now)
	plan := skill.Plan{Slots: skill.Slots{At: to.Time, Value: new(float64(count))}}
	switch {
	case (to.HasTime || c.Has(inHours)) && count < 36500:
		gap := to.Time.Sub(from).Round(time.Minute)
		length, target = phrase.SayDuration(gap), phrase.SayMoment(to.Time, c.Now)
		plan.Slots.Seconds, plan.Slots.Value = gap.Abs().Seconds(), nil
	case n == 0 && len(days) == 1:
		plan.Reply = "That's today."
		return plan, true
	case c.Has(inWeeks) && count >= 7:
		length = strings.TrimSuffix(phrase.Count(count/7, "week")+" and "+phrase.Count(count%7, "day"), " and 0 days")
	}
	switch {
	case len(days) > 1:
		plan.Reply = fmt.Sprintf("%s, from %s to %s.", length, phrase.SayDate(from, c.Now), target)
	case to.Time.Before(from):
		plan.Reply = length + " since " + target + "."
	default:
		plan.Reply = length + " until " + target + "."
	}
	return plan, true
}
