package mail

import (
	"slices"
	"strings"
)

// Provider is a mail service that many people use.
type Provider struct {
	Name string `json:"name"`
	IMAP string `json:"imap"`
	SMTP string `json:"smtp,omitempty"`
	// OAuth says that it takes no password, not even an app password.
	OAuth bool `json:"oauth,omitempty"`
	// Domains are those of its addresses and of its servers.
	Domains []string `json:"domains"`
}

// Providers are the services whose servers need not be spelled out.
var Providers = []Provider{
	{
		Name: "Gmail", IMAP: "imaps://imap.gmail.com", SMTP: "smtps://smtp.gmail.com",
		Domains: []string{"gmail.com", "googlemail.com"},
	},
	{
		Name: "iCloud", IMAP: "imaps://imap.mail.me.com", SMTP: "smtp://smtp.mail.me.com",
		Domains: []string{"icloud.com", "me.com", "mac.com"},
	},
	{
		Name: "Fastmail", IMAP: "imaps://imap.fastmail.com", SMTP: "smtps://smtp.fastmail.com",
		Domains: []string{"fastmail.com", "fastmail.fm"},
	},
	{
		Name: "Yahoo", IMAP: "imaps://imap.mail.yahoo.com", SMTP: "smtps://smtp.mail.yahoo.com",
		Domains: []string{"yahoo.com", "yahoo.co.uk", "ymail.com"},
	},
	{
		Name: "Outlook", IMAP: "imaps://outlook.office365.com", OAuth: true,
		Domains: []string{"outlook.com", "office365.com", "hotmail.com", "hotmail.co.uk", "live.com", "msn.com"},
	},
}

// ProviderOf finds the provider of a host, or of an address's domain.
func ProviderOf(host string) (Provider, bool) {
	within := func(domain string) bool { return strings.HasSuffix("."+strings.ToLower(host), "."+domain) }
	for _, p := range Providers {
		if slices.ContainsFunc(p.Domains, within) {
			return p, true
		}
	}
	return Provider{}, false
}
