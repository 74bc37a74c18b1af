package speakable

import (
	"strings"
	"time"
)

var symbols = map[rune]string{
	'&': "and",
	'%': "percent",
	'+': "plus",
	'=': "equals",
	'@': "at",
	'×': "times",
	'÷': "divided by",
	'−': "minus",
	'±': "plus or minus",
	'≈': "is about",
	'≠': "is not equal to",
	'≤': "is at most",
	'≥': "is at least",
	'°': "degrees",
	'²': "squared",
	'³': "cubed",
	'√': "the square root of",
	'π': "pi",
	'∞': "infinity",
	'→': "to",
	'§': "section",
	'$': "dollar",
	'€': "euro",
	'£': "pound",
	'¥': "yen",
	'¢': "cents",
	'℃': "degrees Celsius",
	'℉': "degrees Fahrenheit",
}

// A title's full stop never ends a sentence.
var titles = map[string]string{
	"dr":     "Doctor",
	"mr":     "Mister",
	"mrs":    "Missus",
	"ms":     "Miz",
	"prof":   "Professor",
	"rev":    "Reverend",
	"sgt":    "Sergeant",
	"capt":   "Captain",
	"lt":     "Lieutenant",
	"gen":    "General",
	"gov":    "Governor",
	"sen":    "Senator",
	"mt":     "Mount",
	"vs":     "versus",
	"e.g":    "for example",
	"i.e":    "that is",
	"approx": "approximately",
	"cf":     "compare",
}

var abbreviations = map[string]string{
	"etc": "et cetera", "jr": "Junior", "sr": "Senior", "inc": "Incorporated", "ltd": "Limited", "corp": "Corporation",
	"ave": "Avenue", "blvd": "Boulevard", "rd": "Road", "hwy": "Highway", "dept": "department", "apt": "apartment",
	"vol": "volume", "pp": "pages", "ph.d": "PhD", "sq": "square", "cu": "cubic", "fl": "fluid",
	"tue": "Tuesday", "tues": "Tuesday", "thu": "Thursday", "thurs": "Thursday", "fri": "Friday", "mon": "Monday",
}

// Units are looked up as written, then in lower case. Names are as inflect takes them.
var units = map[string]string{
	"mm":   "millimeter",
	"cm":   "centimeter",
	"m":    "meter",
	"km":   "kilometer",
	"nm":   "nanometer",
	"µm":   "micrometer",
	"μm":   "micrometer",
	"ft":   "foot|feet",
	"yd":   "yard",
	"mi":   "mile",
	"ha":   "hectare",
	"mg":   "milligram",
	"mcg":  "microgram",
	"µg":   "microgram",
	"g":    "gram",
	"kg":   "kilogram",
	"oz":   "ounce",
	"lb":   "pound",
	"lbs":  "pound",
	"ml":   "milliliter",
	"dl":   "deciliter",
	"l":    "liter",
	"L":    "liter",
	"gal":  "gallon",
	"qt":   "quart",
	"tsp":  "teaspoon",
	"tbsp": "tablespoon",
	"ms":   "millisecond",
	"s":    "second",
	"sec":  "second",
	"secs": "second",
	"min":  "minute",
	"mins": "minute",
	"h":    "hour",
	"hr":   "hour",
	"hrs":  "hour",
	"wk":   "week",
	"mo":   "month",
	"yr":   "year",
	"yrs":  "year",
	"mph":  "mile per hour|miles per hour",
	"kph":  "kilometer per hour|kilometers per hour",
	"mpg":  "mile per gallon|miles per gallon",
	"rpm":  "revolution per minute|revolutions per minute",
	"bpm":  "beat per minute|beats per minute",
	"mbps": "megabit per second|megabits per second",
	"gbps": "gigabit per second|gigabits per second",
	"kbps": "kilobit per second|kilobits per second",
	"kb":   "kilobyte",
	"mb":   "megabyte",
	"gb":   "gigabyte",
	"tb":   "terabyte",
	"kib":  "kibibyte",
	"mib":  "mebibyte",
	"gib":  "gibibyte",
	"hz":   "hertz|hertz",
	"khz":  "kilohertz|kilohertz",
	"mhz":  "megahertz|megahertz",
	"ghz":  "gigahertz|gigahertz",
	"W":    "watt",
	"kw":   "kilowatt",
	"MW":   "megawatt",
	"kwh":  "kilowatt hour",
	"V":    "volt",
	"mah":  "milliamp hour",
	"cal":  "calorie",
	"kcal": "kilocalorie",
	"kj":   "kilojoule",
	"db":   "decibel",
	"kpa":  "kilopascal",
	"hpa":  "hectopascal",
	"°":    "degree",
	"°c":   "degree Celsius|degrees Celsius",
	"°f":   "degree Fahrenheit|degrees Fahrenheit",
	"%":    "percent|percent",
}

func unitName(written string) string {
	if name, ok := units[written]; ok || len(written) == 1 {
		return name
	}
	return units[strings.ToLower(strings.ReplaceAll(written, " ", ""))]
}

var currencies = map[string]struct{ whole, part string }{
	"$": {"dollar", "cent"}, "US$": {"US dollar", "cent"}, "€": {"euro", "cent"}, "£": {"pound", "penny|pence"},
	"¥": {"yen|yen", ""}, "₩": {"won|won", ""}, "₹": {"rupee", ""},
}

var magnitudes = map[string]string{"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "t": "trillion"}

var vulgarFractions = map[string][2]string{
	"½": {"1", "2"}, "⅓": {"1", "3"}, "⅔": {"2", "3"}, "¼": {"1", "4"}, "¾": {"3", "4"}, "⅛": {"1", "8"},
}

var addressMarks = map[rune]string{
	'.': "dot", '@': "at", '/': "slash", '-': "dash", '_': "underscore", ':': "colon", '+': "plus", '~': "tilde",
}

var romanNumerals = strings.Fields("I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX")

const monthPattern = `(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|` +
	`aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`

// monthName completes a month's abbreviation.
func monthName(written string) string {
	for m := time.January; m <= time.December && len(written) >= 3; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), strings.ToLower(written)) {
			return m.String()
		}
	}
	return ""
}

func shortMonth(written string) bool { return len(written) < len(monthName(written)) }
