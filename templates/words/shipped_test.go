package words

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

var anyTag = regexp.MustCompile(`</?[a-z-]+>`)

// outline returns what a translation of a form must keep: its tags, and its placeholders but for the count.
func outline(parts []part) string {
	var kept []string
	for _, p := range parts {
		if kept = append(kept, anyTag.FindAllString(p.text, -1)...); p.name != "" && p.name != "count" && !slices.Contains(kept, p.name) {
			kept = append(kept, p.name)
		}
	}
	slices.Sort(kept)
	return fmt.Sprint(kept)
}

func saysCount(parts []part) bool {
	return slices.ContainsFunc(parts, func(p part) bool { return p.name == "count" })
}

// faults compares a translation with its source.
func faults(source, translation *Language) (found []string) {
	for key := range translation.messages {
		if source.messages[key] == nil {
			found = append(found, key+" is not in English")
		}
	}
	for key, original := range source.messages {
		translated := translation.messages[key]
		switch {
		case translated == nil:
			found = append(found, key+" is missing")
		case slices.Contains(valuesNeeded(translated), "count") && !slices.Contains(valuesNeeded(original), "count"):
			found = append(found, key+" is given no count")
		case saysCount(original[plural.Other]) && !saysCount(translated[plural.Other]):
			found = append(found, key+" lacks {count}")
		}
		for _, parts := range translated {
			if !slices.ContainsFunc(slices.Collect(maps.Values(original)), func(form []part) bool { return outline(form) == outline(parts) }) {
				found = append(found, fmt.Sprintf("%s has %s in place of %s", key, outline(parts), outline(original[plural.Other])))
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestEveryTranslationHasEveryMessageWithItsPlaceholders(t *testing.T) {
	if len(Translations()) == 0 {
		t.Fatal("there are no translations")
	}
	for _, l := range Translations() {
		for _, fault := range faults(english, l) {
			t.Errorf("%s.toml: %s", l.Tag(), fault)
		}
	}
}

func TestAFaultyTranslationIsFound(t *testing.T) {
	parse := func(text string) *Language {
		l, err := Parse(language.German, text)
		if err != nil {
			t.Fatal(err)
		}
		return l
	}
	source := parse(`a = "<b>{name}</b> won"` + "\n" + `b = { one = "a move", other = "{count} moves" }`)
	for text, want := range map[string]string{
		`a = "<b>{Name}</b>!"` + "\n" + `b = "{count}"`:           "[]",
		`a = "<b>{name}</b>"` + "\n" + `c = "{count}"`:            "[b is missing c is not in English]",
		`a = "<b>{nmae}</b>"` + "\n" + `b = "Züge"`:               "[a has [</b> <b> nmae] in place of [</b> <b> name] b lacks {count}]",
		`a = "<b>{name}</b> {count}"` + "\n" + `b = "<i>{count}"`: "[a is given no count b has [<i>] in place of []]",
	} {
		if got := fmt.Sprint(faults(source, parse(text))); got != want {
			t.Errorf("%q has the faults %s, want %s", text, got, want)
		}
	}
}
