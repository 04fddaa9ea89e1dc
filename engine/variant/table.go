package variant

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/ultimate"
)

var (
	byMark = [2]string{"X", "O"}
	byTurn = [2]string{"First", "Second"}
)

var table = []Variant{
	{
		ID:            "ultimate",
		Name:          "Ultimate",
		Rule:          "Win three small boards in a row. Your square picks your opponent's board.",
		Sides:         byMark,
		Start:         ultimate.Start(),
		ParsePosition: parser(ultimate.ParsePosition),
		NewEngine:     ultimate.NewEngine,
		Ladder:        true,
	},
	{
		ID:            "ultimate-count",
		Name:          "Ultimate, most boards",
		Rule:          "Win three small boards in a row. If nobody does, the most boards win.",
		Sides:         byMark,
		Start:         ultimate.MostBoards.Start(),
		ParsePosition: parser(ultimate.MostBoards.ParsePosition),
		NewEngine:     ultimate.MostBoards.NewEngine,
		Ladder:        true,
	},
	flat(grid.Classic, "classic", "Classic", byMark, "Three in a row wins."),
	flat(grid.Misere, "misere", "Misère", byMark, "Three of your own marks in a row loses."),
	flat(grid.Wild, "wild", "Wild", byTurn, "Place X or O, as you like. Whoever completes three in a row wins."),
	flat(grid.Morris, "morris", "Morris", byMark, "Three in a row wins. Place three pieces, then move one to any empty square."),
	flat(grid.Grid4, "grid4", "4×4", byMark, "Four in a row wins."),
	flat(grid.Grid5, "grid5", "5×5", byMark, "Four in a row wins."),
	flat(grid.Gomoku, "gomoku", "Gomoku", byMark, "Five or more in a row wins."),
}

func flat(g grid.Game, id, name string, sides [2]string, rule string) Variant {
	return Variant{
		ID:            id,
		Name:          name,
		Rule:          rule,
		Sides:         sides,
		Start:         g.Start(),
		ParsePosition: parser(g.ParsePosition),
		NewEngine:     g.NewEngine,
	}
}

// parser adapts the parser of a concrete position, so that an error comes with
// a nil interface.
func parser[P engine.Position](parse func(string) (P, error)) func(string) (engine.Position, error) {
	return func(text string) (engine.Position, error) {
		p, err := parse(text)
		if err != nil {
			return nil, err
		}
		return p, nil
	}
}
