package templates

import (
	"strings"
	"testing"

	"github.com/a-h/templ"
)

// A program that embeds these pages may leave out any field, and give no language.
func TestPagesNeedNoLanguageAndNoField(t *testing.T) {
	games := []GameGroup{{Games: []GameSummary{{Path: "/g/a", Title: "A game"}}}}
	for want, page := range map[string]templ.Component{
		"Copy record": Analysis(AnalysisView{}), "Each tap changes a square": Editor(EditorView{}), "What can be read": Import(ImportView{}),
		`aria-label="Lessons"`: Lesson(LessonView{}), "Your rating": Puzzle(PuzzleView{}), "Inaccuracies": Review(ReviewView{}),
		"A short history": Rules(RulesView{}), "My games": Problem(ProblemView{}), "No games yet": Games(GamesView{}),
		"Delete A game": Games(GamesView{Groups: games}), "Invite a friend": People(PeopleView{}), "No connection": Offline(),
	} {
		var html strings.Builder
		if err := page.Render(t.Context(), &html); err != nil {
			t.Fatal(err)
		}
		if got := html.String(); !strings.Contains(got, want) || !strings.Contains(got, `<html lang="en">`) || strings.Contains(got, "‹missing") {
			t.Errorf("the page that should say %q is %s", want, got)
		}
	}
}
