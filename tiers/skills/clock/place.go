package clock

import (
	_ "embed" // the list of places
	"regexp"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows has no zone files
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"max/internal/pattern"
	"max/internal/phrase"
	"max/tiers/router"
)

// place is somewhere with a time zone. The empty name is where the PC is.
type place struct {
	name        string
	zone        *time.Location
	phrase.Span // in the request
}

//go:embed places.tsv
var placeList string

type listed struct{ name, zone string }

var knownPlaces = sync.OnceValue(func() map[string]listed {
	known := map[string]listed{}
	for line := range strings.Lines(placeList) {
		zone, names, ok := strings.Cut(strings.TrimSpace(line), "\t")
		if !ok {
			continue
		}
		for name := range strings.SplitSeq(names, ", ") {
			// What spans several zones is answered for one city, by name.
			said := name
			if wide, ok := strings.CutSuffix(name, "*"); ok {
				name, said = wide, strings.ReplaceAll(zone[strings.LastIndex(zone, "/")+1:], "_", " ")
			}
			known[key(name)] = listed{said, zone}
		}
	}
	return known
})

func key(name string) string {
	plain := runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(pattern.Plain(name)))
	return strings.TrimPrefix(strings.ReplaceAll(plain, ".", ""), "the ")
}

var (
	regions  = strings.Fields("Europe America Asia Africa Australia Pacific Atlantic Indian")
	cityName = regexp.MustCompile(`^[a-z ]{4,24}$`)
	// The zone database has these as places, but a request means the word.
	notPlaces = pattern.Must(`christmas|easter|wake|north|south|west|center|reunion|midway|oral|nome|resolute|virgin|truk|chatham|stanley|
		time|date|day|days|week|month|year|today|tomorrow|now|right|current|tell|know|will|the|a|it|my|me|this|that|there|here|what|in|is`)
)

// lookUp tries the list, then the zone database's own city names. A miss there
// costs about a millisecond, so everyday words are ruled out first.
func lookUp(name string) place {
	k := key(name)
	if l, ok := knownPlaces()[k]; ok {
		zone, _ := time.LoadLocation(l.zone) // a test loads every listed zone
		return place{name: l.name, zone: zone}
	}
	if !cityName.MatchString(k) || pattern.NewSentence(k, nil).Has(notPlaces) {
		return place{}
	}
	title := cases.Title(language.English).String(k)
	for _, region := range regions {
		if zone, err := time.LoadLocation(region + "/" + strings.ReplaceAll(title, " ", "_")); err == nil {
			return place{name: title, zone: zone}
		}
	}
	return place{}
}

const mostWords = 40 // searched for places; each costs a few file lookups

var beforePlace = pattern.Must(`in|at|for|of|to|from|and|is|are|between|with|about|behind`)

// placesIn finds the places named. Of two side by side in different zones, as in
// "Paris, Texas", the second says where the first is.
func placesIn(text string) (found []place) {
	s := pattern.NewSentence(text, nil)
	last := -1
	for i := 0; i < min(len(s.Words), mostWords); i++ {
		for end := min(i+4, len(s.Words)); end > i; end-- {
			name := s.Slice(i, end)
			if _, listed := knownPlaces()[key(name)]; !listed && (end-i > 2 || i > 0 && i != last && len(s.Ends(beforePlace, i-1)) == 0) {
				continue
			}
			p := lookUp(name)
			if p.zone == nil || name == "us" {
				continue
			}
			p.Span = phrase.Span{Start: s.Words[i].Start, End: s.Words[end-1].End}
			if i != last {
				found = append(found, p)
			} else if first := &found[len(found)-1]; sameRegion(*first, p) {
				first.End = p.End
			} else {
				first.name, first.zone, first.End = p.name, p.zone, p.End
			}
			last, i = end, end-1
			break
		}
	}
	return found
}

// sameRegion keeps "Perth, Australia" and "Denver, USA" as the city.
func sameRegion(a, b place) bool {
	region := func(p place) string { name, _, _ := strings.Cut(p.zone.String(), "/"); return name }
	return region(a) == region(b) || region(a) == "Pacific"
}

var (
	inSomewhere = regexp.MustCompile(`(?i)\bin ([\pL' ]+?)(?: right now| now| today| currently| at the moment| please)?[\s.?!]*$`)
	noPlace     = pattern.Must(`(my|our|this|the|your|here|real|current|local|military|general|a|an|hours|words) [{rest}]`)
)

func unknownPlace(c router.Call) string {
	m := inSomewhere.FindStringSubmatch(c.Text)
	if m == nil || pattern.NewSentence(m[1], nil).Is(noPlace) || strings.Contains(m[1], "hour") || strings.Contains(m[1], "minute") {
		return ""
	}
	return m[1]
}
