package view

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/room"
)

// BoardsPerPage are the numbers of blank boards that fill a page.
var BoardsPerPage = []string{"1", "4", "6", "12"}

const puzzlesPerPage = 6

// SheetPath returns the address of a sheet of puzzles to print.
func SheetPath(ids []string) string {
	return withQuery("/print/puzzles", url.Values{"ids": {strings.Join(ids, " ")}})
}

// PrintChoices returns the page for choosing a sheet.
func PrintChoices(w *words.Language) templates.PrintView {
	page := templates.PrintView{
		Frame:    templates.Frame{Title: w.Say("print.title"), Section: "/people", Description: w.Say("print.description")},
		Variants: present(variant.Default(), w).variantMenu(), PerPage: templates.Menu{Name: "boards", Label: w.Say("print.per-page"), Chosen: "4"},
		Puzzles: puzzlesMenu(w), Count: room.UsualPuzzles, MostPuzzles: room.MostPuzzles,
	}
	for _, n := range BoardsPerPage {
		page.PerPage.Options = append(page.PerPage.Options, templates.Option{Value: n, Label: n})
	}
	return page
}

// BlankSheet returns a page of empty boards under the rules. boards is one of [BoardsPerPage].
func BlankSheet(w *words.Language, start game.History, boards string) templates.SheetsView {
	p := present(start.Variant(), w)
	page := templates.SheetsView{
		Frame: templates.Frame{Title: p.name, Section: "/people", Private: true},
		Blank: p.diagram(start, w.Say("print.blank"), BoardOptions{Plain: true}), Rule: p.rule, Nested: p.nested(),
	}
	page.Blanks, _ = strconv.Atoi(boards)
	for i := range page.Blank.Smalls {
		page.Blank.Smalls[i].State = ""
	}
	return page
}

// PuzzleSheets returns pages of puzzles, and then their answers.
func PuzzleSheets(w *words.Language, puzzles []puzzle.Puzzle) (templates.SheetsView, error) {
	page := templates.SheetsView{Frame: templates.Frame{Title: w.Say("room.work.puzzles"), Section: "/people", Private: true}}
	var questions []templates.SheetFigure
	for i, set := range puzzles {
		attempt := set.Begin()
		start, first := attempt.History, attempt.Hint()
		for attempt.Verdict == puzzle.Open {
			var err error
			if attempt, err = attempt.Play(attempt.Hint()); err != nil {
				return page, err
			}
		}
		p := present(start.Variant(), w)
		goal, _ := p.puzzleGoal(set)
		heading, description := w.Say("print.numbered", "number", i+1, "goal", goal), p.description(start).Whole
		kind, board := p.where(start.Last())
		questions = append(questions, templates.SheetFigure{
			Heading: heading, Line: w.Say("print.where."+kind, "board", board), Board: p.diagram(start, description, BoardOptions{}),
		})
		page.Answers = append(page.Answers, templates.SheetFigure{
			Heading: heading, Line: attempt.History.String(), Board: p.diagram(start, p.hintText(start, first), BoardOptions{Hint: &first}),
		})
	}
	page.Puzzles = slices.Collect(slices.Chunk(questions, puzzlesPerPage))
	return page, nil
}
