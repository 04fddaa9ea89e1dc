package identity

import (
	"strings"

	"example.com/uttt/web/internal/store"
)

// A sign is a word of a User-Agent header, and the catalogue's key for what it shows.
type sign struct{ word, shows string }

// Each browser also claims to be those after it, and so does each platform.
var (
	browsers = []sign{
		{"Edg", "edge"}, {"OPR/", "opera"}, {"SamsungBrowser/", "samsung"}, {"Firefox/", "firefox"}, {"FxiOS/", "firefox"},
		{"Chrome/", "chrome"}, {"CriOS/", "chrome"}, {"Safari/", "safari"},
	}
	platforms = []sign{
		{"iPhone", "iphone"}, {"iPad", "ipad"}, {"Android", "android"}, {"CrOS", "chromebook"},
		{"Windows", "windows"}, {"Macintosh", "mac"}, {"Linux", "linux"},
	}
)

// agentOf keeps just enough of a header for people to tell their own devices apart.
func agentOf(header string) store.Agent {
	first := func(signs []sign) string {
		for _, s := range signs {
			if strings.Contains(header, s.word) {
				return s.shows
			}
		}
		return ""
	}
	return store.Agent{Browser: first(browsers), Platform: first(platforms)}
}
