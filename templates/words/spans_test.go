package words

import (
	"slices"
	"testing"

	"golang.org/x/text/language"
)

func TestSpansTakeTagsFromTheCatalogueAlone(t *testing.T) {
	l, err := Parse(language.English, `hello = "Hello, <b>{name} and all</b>: see <rules>the rules</rules>."`)
	if err != nil {
		t.Fatal(err)
	}
	got := l.Spans("hello", "name", "</b><i>Ann", "rules", "/rules")
	want := []Span{{Text: "Hello, "}, {Text: "</b><i>Ann and all", Tag: "b"}, {Text: ": see "}, {"the rules", "rules", "/rules"}, {Text: "."}}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
