package clock

import (
	"testing"
	"time"

	"max/tiers/skills/skilltest"
)

func TestTimeAndDate(t *testing.T) {
	talk := skilltest.New(t, Skill)
	for _, c := range [][3]string{
		{"What time is it?", "time", "It's 10 AM."},
		{"what's the time in São Paulo", "time", "7 AM in Sao Paulo"},
		{"and in Nepal?", "time", "3:45 PM in Nepal"},
		{"what's the time in New York", "time", "5 AM in New York"},
		{"time in the USA", "time", "5 AM in New York"},
		{"what time is it in Paris, Texas", "time", "4 AM in Chicago"},
		{"what time is it in Perth Australia", "time", "6 PM in Perth"},
		{"what time is it in Kiritimati", "time", "12 AM on Thursday"},
		{"what time is it in Narnia", "time", "don't know the time zone of Narnia"},
		{"what time will it be in 90 minutes", "time", "11:30 AM today"},
		{"what is 3 pm in Tokyo", "time", "3 PM here is 12 AM on Thursday in Tokyo"},
		{"when it's 9 am in Boston what time is it in Berlin", "time", "9 AM in Boston is 3 PM in Berlin"},
		{"how far ahead is India", "difference", "5 hours and 30 minutes ahead of you"},
		{"what's the date", "date", "Wednesday, March 4, 2026"},
		{"what's tomorrow's date", "date", "Tomorrow is Thursday, March 5"},
		{"what year is it", "date", "It's 2026."},
		{"is it Friday", "date", "It's Wednesday"},
		{"what day is 30 days from now", "date", "Friday, April 3"},
		{"what day was July 20, 1969", "date", "That was Sunday"},
		{"when is Easter", "date", "Sunday, April 5"},
		{"what day is February 30", "date", "no such day"},
		{"is 2100 a leap year", "date", "2100 is not a leap year. The next is 2104."},
		{"how many days until Christmas", "until", "296 days"},
		{"how many weeks until March 20", "until", "2 weeks and 2 days"},
		{"how many days since January 1", "until", "62 days since"},
		{"how many days between May 1 and June 1", "until", "31 days"},
		{"how many days are left in the month", "until", "27 days"},
		{"how long until 5 pm", "until", "7 hours"},
	} {
		talk.Expect(c[0], "clock."+c[1], c[2])
	}
	for _, text := range []string{"what time does the bank open", "when is my birthday", "how long until the bus comes", "what day is best for fishing"} {
		talk.Expect(text, "")
	}
}

func TestEveryListedZoneExists(t *testing.T) {
	for name, l := range knownPlaces() {
		if _, err := time.LoadLocation(l.zone); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
