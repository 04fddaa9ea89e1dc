package words

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// wordCall matches word("key") and word(condition ? "key" : "key").
var wordCall = regexp.MustCompile(`\bword\((?:[^"\n]*\? "([a-z-]+)" : )?"([a-z-]+)"`)

// usesInScripts finds the entries that the browser's scripts ask for.
func usesInScripts(t *testing.T) (uses []use) {
	t.Helper()
	paths, _ := filepath.Glob("../../static/js/*.js") // the pattern is well formed
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range wordCall.FindAllStringSubmatch(string(source), -1) {
			for _, key := range call[1:] {
				if key != "" {
					uses = append(uses, use{at: path, key: "script." + key})
				}
			}
		}
	}
	return uses
}

func TestTheScriptGetsItsSectionAndNoOther(t *testing.T) {
	section := english.Section("script")
	if got := section["aim"]; got != "Tap {move} again to play there." {
		t.Errorf("aim is %q", got)
	}
	for key := range section {
		if english.messages["script."+key] == nil {
			t.Errorf("%s is not the script's", key)
		}
	}
}
