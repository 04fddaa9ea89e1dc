package view

import (
	"errors"
	"strings"
	"unicode/utf16"

	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/paste"
)

// An ImportPage is the import form, and what became of it if it has been sent.
type ImportPage struct {
	Words *words.Language
	paste.Choice
	// Pasted is the text in the form. Read is the same, unless a file was read instead.
	Pasted, Read string
	FromFile     bool
	Refusal      error
	// Games are those of a text that has several.
	Games []ImportedGame
}

// An ImportedGame is a game in a text, with the address of its analysis unless it was refused.
type ImportedGame struct {
	paste.Game
	Path string
}

// Readable counts the games that were not refused.
func (i ImportPage) Readable() (n int) {
	for _, g := range i.Games {
		if g.Err == nil {
			n++
		}
	}
	return n
}

// Page returns the import page.
func (i ImportPage) Page() templates.ImportView {
	w, p := i.Words, present(i.Variant, i.Words)
	page := templates.ImportView{
		Frame:    templates.Frame{Title: w.Say("import.title"), Section: analysisPath, Description: w.Say("import.description")},
		Variants: p.variantMenu(), Notations: i.notationMenu(), Text: i.Pasted, MaxBytes: paste.MaxBytes,
	}
	page.Variants.Label = w.Say("import.game")
	if i.Refusal != nil {
		page.Title, page.Problem, page.InFile = w.Say("import.refused"), w.Explain(i.Refusal), i.FromFile
	}
	if fault, placed := errors.AsType[*paste.Fault](i.Refusal); placed {
		// A file with a slip in it goes in the box to be mended, if that displaces nothing.
		if strings.TrimSpace(i.Pasted) == "" {
			page.Text, page.InFile = i.Read, false
		}
		page.Place = i.place(fault)
	}
	for _, g := range i.Games {
		page.Games = append(page.Games, i.row(g))
	}
	if page.Games != nil {
		page.Title = w.Say("import.games", "count", len(i.Games))
	}
	return page
}

func (i ImportPage) notationMenu() templates.Menu {
	menu := templates.Menu{Name: "notation", Label: i.Words.Say("import.choose-notation"), Chosen: string(i.Notation)}
	menu.Options = []templates.Option{{Label: i.Words.Say("import.any-notation")}}
	for _, n := range paste.Notations {
		name := present(variant.Default(), i.Words).notationName(n)
		menu.Options = append(menu.Options, templates.Option{Value: string(n), Label: i.Words.Say("import.option", "notation", name)})
	}
	return menu
}

// place shows a fault within its line.
func (i ImportPage) place(f *paste.Fault) *templates.Place {
	const around = 24
	above, below := i.Read[:f.From], i.Read[f.To:]
	rest, _, _ := strings.Cut(below, "\n")
	before, marked, after := []rune(above[strings.LastIndexByte(above, '\n')+1:]), []rune(i.Read[f.From:f.To]), []rune(rest)
	place := &templates.Place{
		Line:  i.Words.Say("import.line", "line", 1+strings.Count(above, "\n")),
		Start: len(utf16.Encode([]rune(above))), Length: len(utf16.Encode(marked)),
	}
	if f.Notation != "" && f.Notation != paste.UTN {
		name := present(variant.Default(), i.Words).notationName(f.Notation)
		place.Line = i.Words.Say("import.line-in", "line", 1+strings.Count(above, "\n"), "notation", name)
	}
	if len(before) > around {
		before = append([]rune{'…'}, before[len(before)-around:]...)
	}
	if len(marked) > 2*around {
		marked, after = append(marked[:2*around], '…'), nil
	}
	if len(after) > around {
		after = append(after[:around], '…')
	}
	place.Before, place.Marked, place.After = string(before), string(marked), string(after)
	return place
}

func (i ImportPage) row(g ImportedGame) templates.ListedGame {
	if g.Err != nil {
		return templates.ListedGame{Title: i.Words.Say("import.unread", "line", g.Line), Facts: i.Words.Explain(g.Err)}
	}
	r := g.Readings[0].Study.Record()
	p := present(r.History.Variant(), i.Words)
	row := templates.ListedGame{Href: g.Path, Title: p.players(r), Moves: openingText(r.History)}
	row.Facts = then(p.Say("import.length", "game", p.name, "count", r.History.Len()), p.ending(r))
	return row
}
