package words

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"example.com/uttt/engine"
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

var straySpace = regexp.MustCompile(`\p{Han} +\p{Han}|[。，、：；！？（）] | [。，、：；！？（）]`)

func TestNoMessageHasAStraySpaceInChinese(t *testing.T) {
	for _, l := range Translations() {
		if !strings.HasPrefix(l.Tag(), "zh") {
			continue
		}
		for key, m := range l.messages {
			args := []any{"address", "example.com"} // which is never Chinese
			for _, name := range valuesNeeded(m) {
				args = append(args, name, "电脑")
			}
			var said strings.Builder
			for _, span := range l.Spans(key, args...) {
				said.WriteString(span.Text)
			}
			// Two placeholders side by side, as in "{date} {time}", keep their space.
			if text := strings.ReplaceAll(said.String(), "电脑 电脑", ""); straySpace.MatchString(text) {
				t.Errorf("%s.toml: %s is said as %q", l.Tag(), key, said.String())
			}
		}
	}
}

func TestWhatWasTypedIsQuotedOnceInTheLanguagesOwnMarks(t *testing.T) {
	want := map[string]string{"en": ` "Ann"`, "de": " „Ann“", "es": " «Ann»", "fr": " «\u00a0Ann\u00a0»", "pt-BR": " “Ann”", "zh-Hans": "为“Ann”的"}
	m := &engine.Message{Code: "nobody-named", Args: []any{"name", engine.Quote("Ann", 9)}}
	for _, l := range append(Translations(), english) {
		if got := l.Tell(m); !strings.Contains(got, want[l.Tag()]) {
			t.Errorf("%s says %q, want %q in it", l.Tag(), got, want[l.Tag()])
		}
	}
}
