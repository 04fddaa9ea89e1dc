package words

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"example.com/uttt/engine"
)

func mustParse(t *testing.T, tag language.Tag, catalogue string) *Language {
	t.Helper()
	l, err := Parse(tag, catalogue)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestSay(t *testing.T) {
	l := mustParse(t, language.English, `
		refusal = "{Reason}."
		[code]
		inner = "état {n}"
		[a]
		plain = "Braces {like this} and {} stay."
		twice = "{Name} is {name}"
		b.marks = { one = "a mark", other = "{count} marks" }`)
	inner := &engine.Message{Code: "inner", Args: []any{"n", 3}}
	for _, c := range [][2]string{
		{l.Say("a.plain"), "Braces {like this} and {} stay."},
		{l.Say("a.twice", "name", "émile"), "Émile is émile"},
		{l.Say("a.twice", "name", ""), " is "},
		{l.Say("a.twice", "name", "{count}", "count", 2), "{count} is {count}"},
		{l.Say("a.twice", "name", inner), "État 3 is état 3"},
		{l.Say("a.b.marks", "count", 1), "a mark"},
		{l.Say("a.b.marks", "count", 0), "0 marks"},
		{l.Say("a.b.marks"), "‹missing count› marks"},
		{l.Say("a.twice", "name"), "‹missing name› is ‹missing name›"},
		{l.Say("a.none"), "‹missing a.none›"},
		{l.Explain(fmt.Errorf("wrapped: %w", inner)), "État 3."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPluralsFollowTheLanguage(t *testing.T) {
	l := mustParse(t, language.Polish, `n = { one = "one", few = "few", other = "other" }`)
	for count, want := range map[int]string{1: "one", 2: "few", 22: "few", 12: "other"} {
		if got := l.Say("n", "count", count); got != want {
			t.Errorf("%d is %q, want %q", count, got, want)
		}
	}
}

func TestAFaultOfTheServerIsNotShown(t *testing.T) {
	got := From(t.Context()).Explain(errors.New("password=secret"))
	if strings.Contains(got, "secret") || !strings.HasPrefix(got, "The server could not") {
		t.Errorf("got %q", got)
	}
}

func TestEnglishIsTheDefault(t *testing.T) {
	polish := mustParse(t, language.Polish, "")
	for want, l := range map[string]*Language{"en": From(With(t.Context(), nil)), "pl": From(With(t.Context(), polish))} {
		if l.Tag() != want {
			t.Errorf("got %s, want %s", l.Tag(), want)
		}
	}
	if got := (*Language)(nil).Say("code.game-over"); got != "the game is over" {
		t.Errorf("a nil language says %q", got)
	}
}

func TestABadCatalogueIsRefusedWithItsCause(t *testing.T) {
	for catalogue, want := range map[string]string{
		`a = "open`:                         "line 1",
		"[a]\nb = 3":                        "a.b must be a text",
		`a = { single = "x", other = "y" }`: "a must be a text",
		`a = ["x"]`:                         "a must be a text",
	} {
		if _, err := Parse(language.English, catalogue); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", catalogue, err, want)
		}
	}
}

// FuzzParse checks that whatever is read can be said, and that spans lose only tags.
func FuzzParse(f *testing.F) {
	f.Add(`a = { one = "{Name}", other = "<b>{count}</b> {name" }`, "\xff", -1)
	f.Add("[a.b]\nother = \"<{name}>\"", "<i>", 1)
	f.Add(`a = "{Name}, {name}"`, "ǆ", 0)
	f.Fuzz(func(t *testing.T, catalogue, name string, count int) {
		l, err := Parse(language.Arabic, catalogue)
		if err != nil {
			return
		}
		for key := range l.messages {
			said := l.Say(key, "name", name, "count", count)
			var joined strings.Builder
			for _, span := range l.Spans(key, "name", name, "count", count) {
				joined.WriteString(span.Text)
			}
			if !strings.Contains(said, "<") && joined.String() != said {
				t.Errorf("%q is said as %q, but its spans are %q", key, said, joined.String())
			}
		}
	})
}
