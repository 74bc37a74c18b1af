package settings

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// Settings of the search index.
var (
	QdrantURL = define(Setting{
		Key:   "qdrant.url",
		Check: qdrantURL,
		Help: "The gRPC address of a Qdrant server that ranks the vectors, such as http://127.0.0.1:6334. " +
			"Empty uses the embedded index.",
	})
	QdrantKeyEnv = define(Setting{
		Key:   "qdrant.key_env",
		Check: qdrantVariable,
		Help:  "The environment variable that holds Qdrant's API key.",
	})
	QdrantStart = define(Setting{
		Key:     "qdrant.start",
		Default: "on",
		Check:   Switch,
		Loosens: towards("off", "on"),
		Help:    "Whether MAX starts a qdrant found on PATH when nothing answers at a loopback qdrant.url.",
	})
)

// qdrantURL stores scheme://host:port. It refuses anything more, where a key could hide.
func qdrantURL(value string) (string, error) {
	if !strings.Contains(value, "://") {
		value = "http://" + value
	}
	wrong := errors.New("it must be an address such as http://127.0.0.1:6334 or https://HOST:6334; " +
		"a key goes in the variable that qdrant.key_env names")
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil ||
		strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return "", wrong
	}
	port := cmp.Or(u.Port(), "6334")
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return "", wrong
	}
	return u.Scheme + "://" + net.JoinHostPort(u.Hostname(), port), nil
}

var qdrantVariablePattern = regexp.MustCompile(`^[A-Z_][A-Z0-9_]{0,63}$`)

func qdrantVariable(value string) (string, error) {
	if !qdrantVariablePattern.MatchString(value) {
		return "", errors.New("it must be the name of an environment variable in capitals, " +
			"such as QDRANT_API_KEY, and not the key itself")
	}
	return value, nil
}
