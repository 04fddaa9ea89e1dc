package words

import (
	"maps"

	"golang.org/x/text/feature/plural"
)

// Named returns the language for a site that has a name of its own, unless that is empty.
func (l *Language) Named(site string) *Language {
	if l = l.orEnglish(); site == "" {
		return l
	}
	named := &Language{tag: l.tag, messages: maps.Clone(l.messages)}
	for _, key := range []string{"site.name", "install.short-name"} {
		named.messages[key] = message{plural.Other: {{text: site}}}
	}
	return named
}
