package study

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

const maxTag = 100

// Tagged returns the record of some moves. tag gives the texts of "x", "o",
// "termination" and "timecontrol". Any result that is claimed must agree with the
// others, and with the board.
func Tagged(h game.History, tag func(name string) string, claims ...engine.Outcome) (game.Record, error) {
	r := game.Record{History: h, Result: h.Last().Outcome()}
	for _, claim := range claims {
		if r.Result == engine.Ongoing {
			r.Result = claim
		} else if claim != engine.Ongoing && claim != r.Result {
			return r, refusal.New("import-result", "given", claim, "result", r.Result)
		}
	}
	var texts [4]string
	for i, name := range [...]string{"x", "o", "termination", "timecontrol"} {
		if texts[i] = oneLine(tag(name)); utf8.RuneCountInString(texts[i]) > maxTag {
			return r, refusal.New("tag-too-long", "text", engine.Quote(texts[i], 20), "most", maxTag)
		}
	}
	r.Names, r.Termination, r.TimeControl = [2]string(texts[:2]), game.Termination(texts[2]), texts[3]
	return r, nil
}

// oneLine also drops the controls that would reorder the text around it.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff' {
			return -1
		}
		return r
	}, text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
