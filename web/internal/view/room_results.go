package view

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/pairing"
)

// Results returns the page of a tournament's standings and every game.
func (p RoomPage) Results() templates.RoomResultsView {
	w, t := p.Words, p.Tournament
	page := templates.RoomResultsView{
		Frame: p.frame(w.Say("room.results.title", "room", p.Name)), Path: p.path(), Contest: *p.contest(), When: day(w, t.Starts),
		CSV: p.resultsPath("standings.csv", t.Tournament), Records: p.resultsPath("records", t.Tournament),
	}
	for i, row := range p.boutRows(t.Bouts) {
		if i == 0 || t.Bouts[i].Round != t.Bouts[i-1].Round {
			heading := w.Say("room.results.round", "round", t.Bouts[i].Round)
			if t.Format == pairing.Arena {
				heading = w.Say("room.results.games")
			}
			page.Rounds = append(page.Rounds, templates.RoundOfBouts{Heading: heading})
		}
		last := &page.Rounds[len(page.Rounds)-1]
		last.Bouts = append(last.Bouts, row)
	}
	return page
}

// Spreadsheet returns the standings as CSV. It starts with a byte order mark, without
// which Excel does not read UTF-8. Its columns are named for programs, in every language.
func (p RoomPage) Spreadsheet() []byte {
	by := p.Tournament.Format.TieBreaks()
	rows := [][]string{{"rank", "name", "points", string(by[0]), string(by[1]), "won", "drawn", "lost", "byes"}}
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	for _, line := range p.Standings() {
		rows = append(rows, []string{
			strconv.Itoa(line.Rank), textCell(p.memberName(p.Member(line.Entrant))), number(line.Points), number(line.TieBreaks[0]), number(line.TieBreaks[1]),
			strconv.Itoa(line.Won), strconv.Itoa(line.Drawn), strconv.Itoa(line.Lost), strconv.Itoa(line.Byes),
		})
	}
	file := bytes.NewBufferString("\ufeff")
	table := csv.NewWriter(file)
	table.UseCRLF = true
	_ = table.WriteAll(rows) // a buffer takes everything
	return file.Bytes()
}

var (
	// formula also finds one after a semicolon, where some countries' spreadsheets start a cell.
	formula = regexp.MustCompile(`(^|;)([\s"]*[-=+@－＝＋＠])`)
	// otherThanText is what might be read as a number, a sum of money, a date, a truth value or an error.
	otherThanText = regexp.MustCompile(`(?i)^([(.,]*\p{Sc}?\s*[.,]?\p{Nd}|#|(true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d)`)
)

// textCell puts an apostrophe before whatever a spreadsheet would not keep as text.
func textCell(name string) string {
	if otherThanText.MatchString(name) {
		name = "'" + name
	}
	return formula.ReplaceAllString(name, "$1'$2")
}

// Records returns the record of each game that has ended, with a blank line between them.
func (p RoomPage) Records() string {
	var records []string
	for _, b := range p.Tournament.Bouts {
		if g, exists := p.Games[b.Game]; exists && g.Over() {
			records = append(records, g.Record().String())
		}
	}
	return strings.Join(records, "\n")
}
