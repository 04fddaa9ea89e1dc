package paste

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/web/internal/refusal"
)

var (
	action = regexp.MustCompile(`(?i)^([xo])(\d{1,2})`)
	// state is 81 squares board by board, the nine boards' results, the side to move,
	// the required board from 0 or 9 for any, and the game's result. 1 is X, 2 is O
	// and 3 a draw.
	state = regexp.MustCompile(`^([0-2]{81})([0-3]{9})([12])(\d)([0-3])$`)
	// bareState also finds one that has lost or gained a few digits. No game's moves start so.
	bareState = regexp.MustCompile(`\b[0-2]{70,100}\d{0,14}\b`)
)

// actionMoves translates "x40o38": a mark, then board×9+square from 0.
func actionMoves(text string) (string, error) {
	var moves []string
	for side := engine.First; text != ""; side = side.Other() {
		parts := action.FindStringSubmatch(text)
		if parts == nil {
			return "", badMove(len(moves)+1, engine.Quote(text, 10), refusal.New("import-link-action"))
		}
		square, _ := strconv.Atoi(parts[2])
		switch {
		case square > 80:
			return "", badMove(len(moves)+1, strconv.Quote(parts[0]), refusal.New("import-link-square"))
		case !strings.EqualFold(parts[1], side.Mark().String()):
			return "", badMove(len(moves)+1, strconv.Quote(parts[0]), refusal.New("wrong-mark", "mark", side.Mark()))
		}
		moves = append(moves, ultimate.Start().FormatMove(engine.Place(engine.Square(square), side.Mark())))
		text = text[len(parts[0]):]
	}
	return strings.Join(moves, " "), nil
}

// statePosition translates a [state] to UTN.
func statePosition(digits string) (string, error) {
	parts := state.FindStringSubmatch(digits)
	if parts == nil {
		return "", refusal.New("import-state", "count", len(digits))
	}
	marks := strings.NewReplacer("0", ".", "1", "x", "2", "o")
	var boards []string
	for board := range 9 {
		boards = append(boards, marks.Replace(parts[1][9*board:9*board+9]))
	}
	text := strings.Join(boards, "/") + " " + marks.Replace(parts[3]) + " " + string("123456789-"[parts[4][0]-'0'])
	p, err := ultimate.ParsePosition(text)
	if err != nil {
		return "", refusal.New("import-position", "cause", err)
	}
	agrees := engine.Outcome(parts[5][0]-'0') == p.Outcome()
	for board, result := range parts[2] {
		agrees = agrees && engine.Outcome(result-'0') == p.Board(board)
	}
	if !agrees {
		return "", refusal.New("import-state-results")
	}
	return text, nil
}
