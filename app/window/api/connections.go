package api

import (
	"maps"
	"strings"

	"max/tiers/connections"
	"max/tiers/skills/news"
)

// ConnectionHosts names the hosts that a new connection would reach. It uses no network.
func (a *API) ConnectionHosts(kind, address, user string, options map[string]string) ([]string, error) {
	known, err := a.core.Connections.Kind(kind)
	if err != nil {
		return nil, err
	}
	c := connections.Connection{Kind: kind, Address: strings.TrimSpace(address), User: user}
	c.Options = map[string]string{}
	maps.Copy(c.Options, options)
	return known.Hosts(c)
}

// SuggestedFeeds lists public feeds to start with.
func (a *API) SuggestedFeeds() []news.Suggestion { return news.Suggested }

// ChooseConnectionFile asks for a file to connect, such as an ".ics" file. It is empty if none is chosen.
func (a *API) ChooseConnectionFile(extension string) (string, error) {
	paths, err := a.shell.ChooseFiles("Choose the " + extension + " file to connect")
	if len(paths) == 0 {
		return "", err
	}
	return paths[0], err
}
