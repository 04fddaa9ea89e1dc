package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// explain says what is wrong with the move played, beside the best one.
func explain(v variant.Variant, p engine.Position, played, best engine.Line) (e Explanation) {
	made, madeOK := effectOf(p, played.Moves[0])
	better, betterOK := effectOf(p, best.Moves[0])
	if !madeOK || !betterOK || made.move == better.move || made.winsGame() {
		return e
	}
	opponent := opponentIn(v, p)
	if idea, fault := decisiveFault(made, better, opponent); fault != nil {
		e = Explanation{Idea: idea, Faults: sentences(fault), Plies: 2}
		if made.allows(effect.winsGame) && idea == GaveGame && !better.losesGame() {
			e.Contrast = sentences(engine.NewMessage("leaves-no-win", "%v leaves %v no winning move.", "move", better.notation(), "side", opponent))
		}
		return e
	}
	if wins(best) && wins(played) {
		return slowerWin(better, played, best)
	}
	proof := provenFault(better, played, best, opponent)
	if nested, ok := p.(ultimate.Position); ok {
		e = explainNested(nested, played, best, sideName(v, p.Turn()), opponent, proof != nil)
	} else {
		e = allowedFork(made, played, opponent)
	}
	switch {
	case proof == nil:
	case wins(best) && (played.Value.Proven || len(e.Faults) == 0):
		e.Faults, e.Plies = append(sentences(proof), e.Faults...), max(e.Plies, best.Value.Plies)
	case wins(best):
		e.Contrast, e.Plies = append(e.Contrast, proof), max(e.Plies, best.Value.Plies)
	default:
		e.Faults, e.Plies = append(e.Faults, proof), max(e.Plies, played.Value.Plies)
		if best.Value.Proven && len(e.Contrast) == 0 {
			e.Contrast = sentences(engine.NewMessage("would-draw", "%v holds the draw.", "move", better.notation()))
		}
	}
	return e
}

// explainNested explains a move of Ultimate. Where the move decides the game, how it
// ends says more than any gain but one made at once or by leaving no safe square.
func explainNested(p ultimate.Position, played, best engine.Line, you, they *engine.Message, decides bool) (e Explanation) {
	c := compare(p, played.Moves, best.Moves, you, they)
	g, found := c.costliest(decides)
	if found {
		e = c.explain(g, decides)
	}
	atOnce := found && g.ply <= 1 && (g.kind == boardWon || g.kind == freeMove)
	if !decides || atOnce || found && c.forced(g) {
		return e
	}
	c.played, c.better = follow(p, played.Moves, len(played.Moves)), follow(p, best.Moves, len(best.Moves))
	if ending := c.ending(wins(best)); ending.Idea != "" {
		return ending
	}
	return e
}

// provenFault names a forced win that the move played passes up or allows, or returns nil.
func provenFault(better effect, played, best engine.Line, opponent *engine.Message) *engine.Message {
	switch {
	case wins(best) && played.Value.Proven:
		return passesUpWin(best.Value.Plies)
	case wins(best):
		return wouldHaveWon(better, best.Value.Plies)
	case loses(played) && !loses(best):
		return allowsForcedWin(opponent, played.Value.Plies-1)
	}
	return nil
}

// slowerWin explains a move that wins, but not by the quickest way that is known.
func slowerWin(better effect, played, best engine.Line) Explanation {
	slow, _ := movesToWin(played.Value.Plies)
	quick, _ := movesToWin(best.Value.Plies)
	if slow <= quick || quick < 2 {
		return Explanation{}
	}
	e := explanation("",
		engine.NewMessage("wins-slower", "It still wins, but may take %v moves.", "count", slow),
		engine.NewMessage("wins-quicker", "%v forces the win in %v.", "move", better.notation(), "count", quick))
	e.Plies = played.Value.Plies
	return e
}

// decisiveFault names a win that the move made misses or allows at once.
func decisiveFault(made, better effect, opponent *engine.Message) (Idea, *engine.Message) {
	if better.winsGame() {
		return MissedWin, engine.NewMessage("misses-win", "It misses %v, which wins the game at once.", "move", better.notation())
	}
	if made.losesGame() && made.small.exist {
		return BoardCount, engine.NewMessage("loses-count", "It ends the game while %v has more boards.", "side", opponent)
	}
	if made.losesGame() {
		return GaveGame, engine.NewMessage("completes-line", "It completes a line, which loses the game.")
	}
	answer, found := made.answer(effect.winsGame)
	switch {
	case !found || better.allows(effect.winsGame):
		return "", nil
	case made.small.sends:
		return GaveGame, engine.NewMessage("sends-to-win", "It sends %[1]v to %[2]v, where %[1]v can win the game with %[3]v.",
			"side", opponent, "board", phrase.Board(made.small.sentTo), "move", answer.notation())
	case made.givesFreeMove():
		return GaveGame, engine.NewMessage("frees-to-win", "It gives %[1]v a free move, so %[1]v can win the game with %[2]v.", "side", opponent, "move", answer.notation())
	}
	return GaveGame, engine.NewMessage("allows-win", "It lets %v win the game with %v.", "side", opponent, "move", answer.notation())
}

// allowedFork explains a loss on a flat board to an answer that makes two threats.
func allowedFork(made effect, played engine.Line, opponent *engine.Message) Explanation {
	if len(played.Moves) < 2 || !loses(played) {
		return Explanation{}
	}
	answer, ok := effectOf(made.after, played.Moves[1])
	if !ok || len(answer.threats()) < 2 {
		return Explanation{}
	}
	one, another := answer.fork()
	return explanation(Fork, engine.NewMessage("allows-fork", "It allows a fork: after %v, %v threatens both %v and %v.",
		"move", answer.notation(), "side", opponent, "one", one, "another", another), nil)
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
