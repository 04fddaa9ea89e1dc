package view

import (
	"net/url"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/study"
)

func TestAnalysisWordsEachKindOfValue(t *testing.T) {
	h := played(t, "classic", "5")
	for _, c := range []struct {
		value                engine.Value
		verdict, worth, note string
		share                int
	}{
		{engine.Value{Chance: 0.3}, "O's chance is 30%.", "30%", "30%", 70},
		{engine.Value{Chance: 0.999}, "O's chance is 99%.", "99%", "99%", 0},
		{engine.Value{Chance: 1, Proven: true, Plies: 1}, "Proven: O wins in 1 move.", "Win in 1", "Win", 0},
		{engine.Value{Proven: true, Plies: 4}, "Proven: O loses in 2 moves.", "Loss in 2", "Loss", 100},
		{engine.Value{Chance: 0.5, Proven: true}, "Proven: a draw with best play.", "Draw", "Draw", 50},
	} {
		e := explore(study.New(game.Record{History: h}))
		e.Values = true
		page := AnalysisPage{
			Exploration: e,
			Lines:       []engine.Line{{Moves: []engine.Move{engine.Place(0, engine.O)}, Value: c.value}},
		}.Page()
		same(t, "status", shown(page.Status), "O to move. "+c.verdict)
		same(t, "worth", page.Evaluation.Lines[0].Value, c.worth)
		same(t, "note", page.Board.Rows[0][0].Buttons[0].Note, templates.Note{Text: c.note, Tone: "top"})
		same(t, "X's share", page.Evaluation.Share, c.share)
		same(t, "editor", page.SetUp, "")
	}
}

func TestADraftReadsBackAsItsPosition(t *testing.T) {
	for _, id := range []string{"ultimate", "ultimate-count"} {
		h := played(t, id, figures["count"].moves)
		for ply := range h.Len() + 1 {
			address, _ := url.Parse(NewDraft(h.Variant(), h.Position(ply)).Path())
			d, err := ReadDraft(address.Query())
			if err != nil {
				t.Fatal(err)
			}
			if back, err := d.history(); err != nil || back.Last() != h.Position(ply) {
				t.Errorf("%s does not give %v: %v", address, h.Position(ply), err)
			}
		}
	}
}
