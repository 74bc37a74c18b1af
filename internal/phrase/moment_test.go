package phrase

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"
)

const stamp = "2006-01-02 15:04"

func at(t testing.TB, zone, civil string) time.Time {
	loc, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	v, err := time.ParseInLocation(stamp, civil, loc)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestMoments(t *testing.T) {
	now := at(t, "America/New_York", "2027-03-10 14:00") // a Wednesday, four days before clocks go forward
	for _, c := range []struct{ text, want, rest string }{
		{"ring at 4.30 p.m.", "2027-03-10 16:30", "ring"},
		{"to-day at five", "2027-03-10 17:00", ""},
		{"at one", "2027-03-11 01:00", ""},
		{"tomorrow to phone Ann at four", "2027-03-11 16:00", "to phone Ann"},
		{"an alarm for six oh five am", "2027-03-11 06:05", "an alarm"},
		{"at 645 in the evening", "2027-03-10 18:45", ""},
		{"ten to nine tonight", "2027-03-10 20:50", ""},
		{"tonight at one", "2027-03-11 01:00", ""},
		{"quarter to midnight", "2027-03-10 23:45", ""},
		{"Friday evening", "2027-03-12 18:00", ""},
		{"Wednesday at 9am", "2027-03-17 09:00", ""},
		{"next Friday at noon", "2027-03-19 12:00", ""},
		{"in an hour and a half to stir", "2027-03-10 15:30", "to stir"},
		{"in five days at 8 am", "2027-03-15 08:00", ""},
		{"in 120 hours", "2027-03-15 15:00", ""},
		{"Sunday at 2:30 am", "2027-03-14 03:30", ""},
		{"on the 3rd of June", "2027-06-03 00:00", ""},
		{"June 3rd, 2029 at 17:15", "2029-06-03 17:15", ""},
		{"on 25/12/2027", "2027-12-25 00:00", ""},
		{"the last Friday of April", "2027-04-30 00:00", ""},
		{"the end of the month", "2027-03-31 00:00", ""},
		{"two days before Good Friday", "2027-03-24 00:00", ""},
		{"today at 9 am", "2027-03-10 09:00", ""},
		{"February 30", "0001-01-01 00:00", ""},
		{"at 5 to get seats for Friday", "2027-03-10 17:00", "to get seats for Friday"},
		{"tomorrow to book a table for 4", "2027-03-11 00:00", "to book a table for 4"},
		{"at 6 pm about Monday's morning meeting", "2027-03-10 18:00", "about Monday's morning meeting"},
		{"buy two tomorrow", "2027-03-11 00:00", "buy two"},
		{"seven", "2027-03-10 19:00", ""},
	} {
		got := Moments(c.text, now)
		if len(got) == 0 {
			t.Errorf("%q: nothing found", c.text)
			continue
		}
		when, rest := got[0].Time.Format(stamp), Cut(c.text, got[0].Spans...)
		if when != c.want || rest != c.rest {
			t.Errorf("%q: got %s leaving %q, want %s leaving %q", c.text, when, rest, c.want, c.rest)
		}
	}
	for _, text := range []string{
		"may I march on", "look at one thing", "the second floor", "bake at 350 degrees", "add 1/2 cup",
		"good morning", "for 10 minutes", "buy Christmas cards", "the sun is out", "read the daily news", "at 27:70",
	} {
		if got := Moments(text, now); len(got) > 0 {
			t.Errorf("%q: found %v", text, got[0].Time)
		}
	}
}

func TestWhatWasStated(t *testing.T) {
	now := at(t, "UTC", "2027-03-10 14:00")
	day, hour := Moments("Friday", now)[0], Moments("at six", now)[0]
	if !day.HasDate || day.HasTime || hour.HasDate || !hour.HasTime || hour.HasMeridiem {
		t.Errorf("got %+v and %+v", day, hour)
	}
	if got := SayMoment(hour.With(day).Assume(false).Time, now); got != "Friday at 6 AM" {
		t.Error(got)
	}
}

func TestRepeats(t *testing.T) {
	now := at(t, "Europe/Berlin", "2027-03-25 14:00") // a Thursday; clocks go forward on the 28th
	for _, c := range []struct{ text, said, rings string }{
		{"every weekday at 7", "every weekday at 7 AM", "03-26 07:00, 03-29 07:00"},
		{"at 9pm Monday through Friday", "every weekday at 9 PM", "03-25 21:00, 03-26 21:00"},
		{"every other Tuesday at 8", "every other Tuesday at 8 AM", "03-30 08:00, 04-13 08:00"},
		{"on Mondays and Saturdays at noon", "every Monday and Saturday at 12 PM", "03-27 12:00, 03-29 12:00"},
		{"Friday and Saturday at 8", "Friday and Saturday at 8 AM", "03-26 08:00, 03-27 08:00, never"},
		{"monthly on the 1st at 10", "the 1st of every month at 10 AM", "04-01 10:00, 05-01 10:00"},
		{"the 31st of each month at 10", "the 31st of every month at 10 AM", "03-31 10:00, 04-30 10:00"},
		{"the first Monday of every month at 9", "the 1st Monday of every month at 9 AM", "04-05 09:00, 05-03 09:00"},
		{"the 1st and 15th of every month at 9", "the 1st and 15th of every month at 9 AM", "04-01 09:00, 04-15 09:00"},
		{"every hour at ten past", "every hour", "03-25 14:10, 03-25 15:10"},
		{"Mondays two hours before 1 am", "every Sunday at 11 PM", "03-28 23:00"},
		{"every two hours", "every 2 hours", "03-25 16:00, 03-25 18:00"},
		{
			"every 2 hours from 9 to 3 on weekdays",
			"every 2 hours from 9 AM to 3 PM, every weekday", "03-25 15:00, 03-26 09:00",
		},
		{"every half hour", "every 30 minutes", "03-25 14:30"},
		{"every night at ten", "every day at 10 PM", "03-25 22:00"},
		{"every Friday night at one", "every Saturday at 1 AM", "03-27 01:00"},
		{"daily at 2:30 am", "every day at 2:30 AM", "03-26 02:30, 03-27 02:30, 03-28 03:30, 03-29 02:30"},
		{"every day until Saturday at 8", "every day at 8 AM until March 27", "03-26 08:00, 03-27 08:00, never"},
		{"every year on May 2 at 9", "every year on May 2 at 9 AM", "05-02 09:00, 05-02 09:00"},
		{"every day except weekends at 8", "every weekday at 8 AM", "03-26 08:00, 03-29 08:00"},
	} {
		got := Moments(c.text, now)
		if len(got) != 1 || got[0].Repeat == nil || Cut(c.text, got[0].Spans...) != "" {
			t.Errorf("%q: got %+v", c.text, got)
			continue
		}
		var rings []string
		for ring := now; len(rings) <= strings.Count(c.rings, ","); {
			var ok bool
			if ring, ok = got[0].Repeat.Next(ring); ok {
				rings = append(rings, ring.Format("01-02 15:04"))
			} else {
				rings = append(rings, "never")
			}
		}
		if said := SayRepeat(*got[0].Repeat); said != c.said || strings.Join(rings, ", ") != c.rings {
			t.Errorf("%q: %s, ringing %v", c.text, said, rings)
		}
	}
}

func anyTime(t *rapid.T, tb testing.TB) time.Time {
	zones := []string{"America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Santiago", "Asia/Kolkata"}
	newYear := at(tb, rapid.SampledFrom(zones).Draw(t, "zone"), "2027-01-01 00:00")
	return newYear.Add(time.Duration(rapid.IntRange(0, 365*24*60).Draw(t, "minutes")) * time.Minute)
}

func TestSaidMomentsReadBack(tt *testing.T) {
	rapid.Check(tt, func(t *rapid.T) {
		now := anyTime(t, tt)
		want := now.Add(time.Duration(rapid.IntRange(61, 300*24*60).Draw(t, "ahead")) * time.Minute)
		said := SayMoment(want, now)
		if got := Moments(said, now); len(got) != 1 || got[0].Time.Format(stamp) != want.Format(stamp) {
			t.Fatalf("%q at %v read as %+v", said, now, got)
		}
	})
}

func TestADailyRepeatRingsOnceEveryDay(t *testing.T) {
	for _, zone := range []string{"America/New_York", "Europe/London", "Australia/Lord_Howe"} {
		for _, clock := range []string{"1:30", "2:15"} {
			ring := at(t, zone, "2027-01-01 12:00")
			repeat := Moments("every day at "+clock+" am", ring)[0].Repeat
			for range 365 {
				next, _ := repeat.Next(ring)
				if DaysBetween(ring, next) != 1 {
					t.Fatalf("%s: %v follows %v", zone, next, ring)
				}
				ring = next
			}
		}
	}
}

func TestSpansStayInOrderForAnyText(tt *testing.T) {
	words := strings.Fields(`at on in for to the of a and every other next last end half past quarter second third
		one twenty hundred point 0 5 12 31 2027 7.30 .5 99999999999999999999 : / - . , pm th noon night tonight
		tomorrow friday fridays weekend may easter day days month year hours from ago until except once é ½ business
		now before after by week fortnight school nights first thing sevenish this time hourly daily mon wed hour my`)
	gaps := rapid.SampledFrom([]string{" ", " ", "", "-"})
	rapid.Check(tt, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), gaps.Draw(t, "gap"))
		var moments, numbers, durations []Span
		for _, m := range Moments(text, anyTime(t, tt)) {
			moments = append(moments, m.Spans...)
		}
		for _, n := range Numbers(text) {
			numbers = append(numbers, n.Span)
		}
		for _, d := range Durations(text) {
			durations = append(durations, d.Span)
		}
		for _, spans := range [][]Span{moments, numbers, durations} {
			end := 0
			for _, s := range spans {
				if s.Start < end || s.End <= s.Start || s.End > len(text) {
					t.Fatalf("%q: %v", text, spans)
				}
				end = s.End
			}
		}
	})
}
