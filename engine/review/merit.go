package review

import (
	"slices"

	"example.com/uttt/engine"
)

// merit says what is good about the move that starts the best line, or returns nil.
func merit(e effect, best engine.Line, opponent *engine.Message) *engine.Message {
	others := slices.DeleteFunc(effects(e.before), func(other effect) bool { return other.move == e.move })
	// only reports whether the move alone is free of a flaw.
	only := func(flawed func(effect) bool) bool {
		return !flawed(e) && !slices.ContainsFunc(others, func(other effect) bool { return !flawed(other) })
	}
	switch {
	case e.winsGame():
		return winsGame()
	case len(others) == 0:
		return engine.NewMessage("only-move", "It is the only move.")
	case wins(best):
		return forcesWin(e, best.Value.Plies)
	case only(func(e effect) bool { return e.losesGame() || e.allows(effect.winsGame) }):
		return engine.NewMessage("others-lose", "Any other move loses at once.")
	case loses(best):
		return engine.NewMessage("all-lose", "%v can force a win whatever is played.", "side", opponent)
	case e.winsBoard():
		return winsBoard(e)
	case only(func(e effect) bool { return e.allows(effect.winsBoard) }):
		return engine.NewMessage("others-give-board", "Any other move lets %v win a board.", "side", opponent)
	case only(effect.givesFreeMove):
		return engine.NewMessage("others-give-free-move", "Any other move gives %v a free move.", "side", opponent)
	case e.completesBoardLine(e.after.Turn().Mark()):
		return blocksLine(e, opponent)
	case best.Value.Proven:
		return engine.NewMessage("holds-draw", "It holds the draw.")
	}
	return threat(e)
}

func forcesWin(e effect, plies int) *engine.Message {
	if len(e.threats()) > 1 {
		return threat(e)
	}
	if moves, ok := movesToWin(plies); ok {
		return engine.NewMessage("forces-win-in", "It forces a win in %v moves.", "count", moves)
	}
	return engine.NewMessage("forces-win", "It forces a win.")
}
