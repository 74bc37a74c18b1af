package phrase

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

// Repeat is a schedule that can be stored. Daily and longer ones follow the wall
// clock wherever the PC is; shorter ones follow elapsed time.
type Repeat struct {
	Rule  string `json:"rule"`  // an RRULE value of RFC 5545, such as "FREQ=WEEKLY;BYDAY=MO"
	Start string `json:"start"` // local date and time, as in "2031-04-22 07:00:00"
}

// cycle is a repeat as stated.
type cycle struct {
	unit     time.Duration
	interval int
	days     []time.Weekday
	once     bool // "Monday and Tuesday" names two days, not a habit
	until    time.Time
	hours    [2]int // "from 9 to 5" is 9 and 17; zero for all day
}

var (
	moving   = strings.Fields("move change reschedule switch shift push postpone reset update")
	workWeek = []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday}
	weekend  = []time.Weekday{time.Saturday, time.Sunday}
	ruleDays = []rrule.Weekday{rrule.SU, rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA}
	adverbs  = map[string]cycle{
		"hourly": {unit: time.Hour, interval: 1}, "daily": {unit: day, interval: 1}, "everyday": {unit: day, interval: 1},
		"nightly": {unit: day, interval: 1}, "weekly": {unit: week, interval: 1}, "biweekly": {unit: week, interval: 2},
		"fortnightly": {unit: week, interval: 2}, "monthly": {unit: month, interval: 1}, "quarterly": {unit: month, interval: 3},
		"yearly": {unit: year, interval: 1}, "annually": {unit: year, interval: 1},
	}
	frequencies = map[time.Duration]rrule.Frequency{
		time.Second: rrule.SECONDLY, time.Minute: rrule.MINUTELY, time.Hour: rrule.HOURLY,
		day: rrule.DAILY, week: rrule.WEEKLY, month: rrule.MONTHLY, year: rrule.YEARLY,
	}
)

func (c calendar) cyclePiece(i int) (piece, int) {
	p, next := c.cycle(i)
	if next == i {
		return p, i
	}
	if hours, end := c.hours(next); end > next && p.cycle.unit < day {
		p.cycle.hours, next = hours, end
	}
	if c.is(next, "except", "but") {
		j := c.skip(c.skip(next+1, "for", "not"), "on")
		if except, _, end := c.weekdays(j); end > j && (p.cycle.days != nil || p.cycle.unit == day) {
			if p.cycle.days == nil {
				p.cycle.unit, p.cycle.days = week, slices.Concat(workWeek, weekend)
			}
			p.cycle.days = slices.DeleteFunc(p.cycle.days, func(w time.Weekday) bool { return slices.Contains(except, w) })
			next = end
		}
	}
	if c.is(next, "until", "till", "through") {
		if d, end := c.anchor(next + 1); end > next+1 {
			p.cycle.until, next = d.search(c.today).Add(day-time.Second), end
		}
	} else if j := c.skip(c.skip(next+1, "the"), "next"); c.is(next, "for") {
		if l, end := c.length(j); end > j && l.unit >= day && l.total() < 100*year {
			p.cycle.until, next = l.from(c.today, 1).Add(day-time.Second), end
		}
	}
	return p, next
}

// hours reads "from 9 to 5" and "between 8 am and 6 pm", in whole hours of one day.
func (ts tokens) hours(i int) ([2]int, int) {
	from, j := ts.dial(i + 1)
	to, next := ts.dial(j + 1)
	if !ts.is(i, "from", "between") || j == i+1 || !ts.is(j, "to", "and", "until", "till") || next == j+1 {
		return [2]int{}, i
	}
	if !from.settled && from.since < 5*time.Hour {
		from.since += 12 * time.Hour
	}
	if !to.settled && to.since <= from.since {
		to.since += 12 * time.Hour
	}
	if to.since <= from.since || to.since >= day || from.since%time.Hour != 0 || to.since%time.Hour != 0 {
		return [2]int{}, i
	}
	return [2]int{int(from.since.Hours()), int(to.since.Hours())}, next
}

func (c calendar) cycle(i int) (piece, int) {
	found := func(y cycle) piece { return piece{stated: stated{cycle: &y}} }
	if y, ok := adverbs[c.word(i)]; ok {
		p := found(y)
		if c.is(i, "nightly") {
			p.part = new(dayParts["night"])
		}
		p.weak = c.is(i-1, "the", "my", "our", "a") && !c.is(i+1, "alarm", "reminder") // "the daily news"
		return p, i + 1
	}
	if c.is(i, "once") && c.is(i+1, "a", "an", "per") && frequencyOf(c.unit(i+2)) {
		return found(cycle{unit: c.unit(i + 2), interval: 1}), i + 3
	}
	if !c.is(i, "every", "each") {
		j := c.skip(i, "all")
		if days, habit, next := c.weekdays(j); habit || len(days) > 1 {
			return found(cycle{unit: week, interval: 1, days: days, once: !habit}), next
		}
		return piece{}, i
	}
	j, interval := c.skip(i+1, "single"), 1
	if n, end := c.ordinal(j); c.is(j, "other", "alternate") {
		j, interval = j+1, 2
	} else if _, named := c.weekday(end); n > 1 && n < 1000 && (c.unit(end) > 0 || named && !c.is(end+1, "of", "in")) {
		j, interval = end, n
	}
	if days, _, next := c.weekdays(j); next > j {
		return found(cycle{unit: week, interval: interval, days: days}), next
	}
	if part, ok := dayParts[c.word(j)]; ok {
		p := found(cycle{unit: day, interval: interval})
		p.part = &part
		return p, j + 1
	}
	if d, next := c.date(j); next > j && (c.unit(j) == 0 || d.nth != 0) {
		p := found(cycle{unit: year, interval: interval})
		if p.date = &d; d.dayOfMonth != 0 || d.nth != 0 {
			p.cycle.unit = month
		}
		return p, next
	}
	l, next := c.length(j)
	if unit := c.unit(j); unit > 0 {
		l.add(float64(interval), unit)
		next = j + 1
	}
	for _, unit := range []time.Duration{year, month, week, day, time.Hour, time.Minute, time.Second} {
		if total := l.total(); next > j && total > 0 && total < 100*year && unit <= l.unit && total%unit == 0 {
			return found(cycle{unit: unit, interval: int(total / unit)}), next
		}
	}
	return piece{}, i
}

func frequencyOf(unit time.Duration) bool {
	_, ok := frequencies[unit]
	return ok
}

// weekdays reads "Monday, Wednesday and Friday", "Monday to Friday" or "weekends".
// A plural or a range makes it a habit.
func (ts tokens) weekdays(i int) (days []time.Weekday, habit bool, next int) {
	next = i
	for j := i; !ts.at(j).owner; j = ts.skip(ts.skip(next, ",", "/"), "and", "&") {
		word := ts.word(j)
		if ts.is(j, "week", "work", "working", "business") && ts.unit(j+1) == day {
			j++
			word = "week" + ts.word(j)
		}
		singular := strings.TrimSuffix(word, "s")
		w, named := weekdayWords[singular]
		switch {
		case singular == "weekday" || singular == "workday":
			days, habit = append(days, workWeek...), true
		case singular == "weekend" && (word != singular || ts.is(j-1, "every", "each", "other", "except")):
			days, habit = append(days, weekend...), true
		case !named:
			return days, habit, next
		default:
			days, habit = append(days, time.Weekday(w)), habit || strings.HasSuffix(word, "days")
			k := ts.skip(j+1, "to", "through", "thru", "till", "-")
			// "From Monday to Friday" is also how one reminder is moved.
			if last, ok := ts.weekday(k); ok && (k > j+1 || ts.at(k).hyphen) && !ts.moves(j) {
				for d := time.Weekday(w); d != last; {
					d = (d + 1) % 7
					days = append(days, d)
				}
				habit, j = true, k
			}
		}
		next = j + 1
	}
	return days, habit, next
}

func (ts tokens) moves(i int) bool {
	return slices.ContainsFunc(ts[max(i-12, 0):i], func(t token) bool { return slices.Contains(moving, t.text) })
}

func (s stated) repeat(now time.Time) *Repeat {
	y := s.cycle
	o := rrule.ROption{Freq: frequencies[y.unit], Interval: y.interval, Until: y.until}
	days := y.days
	if days == nil && s.weekday != nil && y.unit == week {
		days = []time.Weekday{*s.weekday}
	}
	for _, w := range slices.Concat(workWeek, weekend) {
		if slices.Contains(days, w) {
			o.Byweekday = append(o.Byweekday, ruleDays[w])
		}
	}
	if y.once {
		o.Count = len(o.Byweekday)
	}
	first := cmp.Or(s.day(dateOf(now)), dateOf(now))
	switch {
	case s.date != nil && s.date.nth != 0 && y.unit >= month:
		o.Byweekday = []rrule.Weekday{ruleDays[s.date.weekday].Nth(s.date.nth)}
		if y.unit == year {
			o.Bymonth = []int{int(first.Month())}
		}
	case y.unit == month && s.date != nil && s.date.dayOfMonth == -1:
		o.Bymonthday = []int{-1}
	case y.unit == month && first.Day() > 28: // short months ring on their last day
		o.Bymonthday, o.Bysetpos = []int{28, 29, 30, 31}[:first.Day()-27], []int{-1}
	}
	start := first.Add(s.times(false)[0])
	switch {
	case y.hours[1] > 0:
		start = first.Add(time.Duration(y.hours[0]) * time.Hour)
		for h := y.hours[0]; h <= y.hours[1]; h++ {
			o.Byhour = append(o.Byhour, h)
		}
	case s.offset != nil:
		start = floating(now.Add(s.offset.total()))
	case y.unit < day && s.clock == nil && s.part == nil:
		start = floating(now.Add(time.Duration(y.interval) * y.unit))
	case y.unit < day:
		start = floating(s.next(now))
	case y.unit <= week:
		// Counts and intervals begin with the first ring, not with today.
		if start.Sub(first) >= day {
			for k, w := range o.Byweekday {
				o.Byweekday[k] = ruleDays[(w.Day()+2)%7] // "Friday night at one" is Saturday
			}
		}
		each := rrule.ROption{Freq: o.Freq, Byweekday: o.Byweekday}
		if t, ok := (Repeat{each.RRuleString(), start.Format(time.DateTime)}).Next(now); ok {
			start = dateOf(t).Add(start.Sub(dateOf(start)))
		}
	}
	if o.Interval == 1 {
		o.Interval = 0
	}
	return &Repeat{o.RRuleString(), start.Format(time.DateTime)}
}

func (r Repeat) options() (rrule.ROption, bool) {
	o, err := rrule.StrToROption(r.Rule)
	if err != nil {
		return rrule.ROption{}, false
	}
	o.Dtstart, err = time.Parse(time.DateTime, r.Start)
	o.Interval = max(o.Interval, 1)
	return *o, err == nil
}

// Period is the time between rings of a repeat shorter than a day, and else 0.
func (r Repeat) Period() time.Duration {
	o, _ := r.options()
	for _, unit := range []time.Duration{time.Second, time.Minute, time.Hour} {
		if o.Freq == frequencies[unit] {
			return time.Duration(o.Interval) * unit
		}
	}
	return 0
}

// Next is the first ring strictly after t, by the clocks of t's location. It
// reports false when the repeat has run out or cannot be read.
func (r Repeat) Next(t time.Time) (time.Time, bool) {
	o, ok := r.options()
	if !ok {
		return time.Time{}, false
	}
	if period := r.Period(); period > 0 {
		next := Wall(o.Dtstart, t.Location())
		if !next.After(t) {
			next = next.Add(t.Sub(next).Truncate(period) + period)
		}
		for tries := 0; !within(o, next); tries++ {
			if next = next.Add(period); tries > 8*24*60 {
				return time.Time{}, false
			}
		}
		return next, o.Until.IsZero() || !floating(next).After(o.Until)
	}
	rule, err := rrule.NewRRule(o)
	if err != nil {
		return time.Time{}, false
	}
	// A skipped hour rings later than its wall time, so the search starts a day early.
	for civil := rule.After(floating(t).Add(-day), false); !civil.IsZero(); civil = rule.After(civil, false) {
		if next := Wall(civil, t.Location()); next.After(t) {
			return next, true
		}
	}
	return time.Time{}, false
}

// within applies the days and hours of a short repeat. Its last hour ends on the stroke.
func within(o rrule.ROption, t time.Time) bool {
	if n := len(o.Byhour); n > 0 && (t.Hour() < o.Byhour[0] || t.Hour()*60+t.Minute() > o.Byhour[n-1]*60) {
		return false
	}
	return o.Byweekday == nil || slices.Contains(o.Byweekday, ruleDays[t.Weekday()])
}

// At returns the repeat with t's time of day. One that was to begin tomorrow,
// only because today's time had passed, may then ring today.
func (r Repeat) At(t, now time.Time) Repeat {
	o, _ := r.options()
	start := dateOf(o.Dtstart)
	if DaysBetween(now, start) == 1 && o.Interval == 1 && o.Count == 0 && (o.Freq == rrule.DAILY || o.Byweekday != nil) {
		start = dateOf(now)
	}
	return Repeat{r.Rule, start.Add(floating(t).Sub(dateOf(t))).Format(time.DateTime)}
}
