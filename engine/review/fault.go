package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
	"example.com/uttt/engine/variant"
)

// faults says what is wrong with the move played, beside the best one.
func faults(v variant.Variant, p engine.Position, played, best engine.Line) []*engine.Message {
	made, madeOK := effectOf(p, played.Moves[0])
	better, betterOK := effectOf(p, best.Moves[0])
	if !madeOK || !betterOK || made.move == better.move || made.winsGame() {
		return nil
	}
	opponent := opponentIn(v, p)
	if decisive := decisiveFault(made, better, opponent); decisive != nil {
		return sentences(decisive)
	}
	conceded := concession(made, better, played, opponent)
	switch {
	case wins(best) && !played.Value.Proven:
		return sentences(conceded, wouldHaveWon(better, best.Value.Plies))
	case wins(best) && !wins(played):
		return sentences(passesUpWin(best.Value.Plies), conceded)
	case loses(played) && !loses(best):
		return sentences(conceded, allowsForcedWin(opponent, played.Value.Plies-1))
	}
	return sentences(conceded)
}

// decisiveFault names a win that the move made misses or allows at once.
func decisiveFault(made, better effect, opponent *engine.Message) *engine.Message {
	if better.winsGame() {
		return engine.NewMessage("misses-win", "It misses %v, which wins the game at once.", "move", better.notation())
	}
	if made.losesGame() && made.small.exist {
		return engine.NewMessage("loses-count", "It ends the game while %v has more boards.", "side", opponent)
	}
	if made.losesGame() {
		return engine.NewMessage("completes-line", "It completes a line, which loses the game.")
	}
	answer, found := made.answer(effect.winsGame)
	switch {
	case !found || better.allows(effect.winsGame):
		return nil
	case made.small.sends:
		return engine.NewMessage("sends-to-win", "It sends %[1]v to %[2]v, where %[1]v can win the game with %[3]v.",
			"side", opponent, "board", phrase.Board(made.small.sentTo), "move", answer.notation())
	case made.givesFreeMove():
		return engine.NewMessage("frees-to-win", "It gives %[1]v a free move, so %[1]v can win the game with %[2]v.", "side", opponent, "move", answer.notation())
	}
	return engine.NewMessage("allows-win", "It lets %v win the game with %v.", "side", opponent, "move", answer.notation())
}

// concession names something that the move made gives away and the better one does not.
func concession(made, better effect, played engine.Line, opponent *engine.Message) *engine.Message {
	if len(played.Moves) > 1 {
		// Only the engine's own answer counts: a board that it would not take is no reason.
		answer, ok := effectOf(made.after, played.Moves[1])
		sameBoard := func(e effect) bool { return e.winsBoard() && e.board() == answer.board() }
		switch {
		case !ok:
		case answer.winsBoard() && !better.allows(sameBoard):
			return givesBoard(made, answer, opponent)
		case loses(played) && len(answer.threats()) > 1:
			one, another := answer.fork()
			return engine.NewMessage("allows-fork", "It allows a fork: after %v, %v threatens both %v and %v.",
				"move", answer.notation(), "side", opponent, "one", one, "another", another)
		}
	}
	switch {
	case made.givesFreeMove() && !better.givesFreeMove():
		return engine.NewMessage("gives-free-move", "It gives %v a free move.", "side", opponent)
	case better.winsBoard() && !made.winsBoard():
		return engine.NewMessage("passes-up-board", "It passes up %v, which %v wins.", "board", phrase.Board(better.board()), "move", better.notation())
	}
	return nil
}

func givesBoard(made, answer effect, opponent *engine.Message) *engine.Message {
	board := phrase.Board(answer.board())
	if made.givesFreeMove() {
		return engine.NewMessage("frees-to-board", "It gives %[1]v a free move, so %[1]v can win %[2]v with %[3]v.",
			"side", opponent, "board", board, "move", answer.notation())
	}
	return engine.NewMessage("sends-to-board", "It sends %[1]v to %[2]v, where %[1]v can win that board with %[3]v.",
		"side", opponent, "board", board, "move", answer.notation())
}

func wouldHaveWon(better effect, plies int) *engine.Message {
	if moves, ok := movesToWin(plies); ok {
		return engine.NewMessage("would-win-in", "%v would have forced a win in %v moves.", "move", better.notation(), "count", moves)
	}
	return engine.NewMessage("would-win", "%v would have forced a win.", "move", better.notation())
}

func passesUpWin(plies int) *engine.Message {
	if moves, ok := movesToWin(plies); ok {
		return engine.NewMessage("passes-up-win-in", "It passes up a forced win in %v moves.", "count", moves)
	}
	return engine.NewMessage("passes-up-win", "It passes up a forced win.")
}

func allowsForcedWin(opponent *engine.Message, plies int) *engine.Message {
	if moves, ok := movesToWin(plies); ok {
		return engine.NewMessage("allows-forced-win-in", "It lets %v force a win in %v moves.", "side", opponent, "count", moves)
	}
	return engine.NewMessage("allows-forced-win", "It lets %v force a win.", "side", opponent)
}
