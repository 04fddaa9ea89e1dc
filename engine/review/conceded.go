package review

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/phrase"
	"example.com/uttt/engine/ultimate"
)

// explain words the gain that tells the two lines apart. If brief, it leaves out
// what a board means for the lines of boards.
func (c comparison) explain(g gain, brief bool) (e Explanation) {
	if g.side == c.mover {
		e = c.missed(g)
	} else {
		e = c.conceded(g)
	}
	e.Plies = g.ply + 1
	if g.kind == freeMove {
		e.Plies++ // and its use
	}
	if g.kind == boardWon && !brief {
		c.addStake(&e, g)
	}
	if made := c.played.moves[0]; made.winsBoard() && !c.better.moves[0].winsBoard() {
		e.Idea, e.Faults = CostlyBoard, append(sentences(c.hollowWin(made)), e.Faults...)
	}
	return e
}

// movesBy counts the moves of the side that plays at a ply, up to and including that one.
func movesBy(ply int) int { return ply/2 + 1 }

func (c comparison) betterMove() string { return c.better.moves[0].notation() }

// conceded words a gain of the opponent's after the move played.
func (c comparison) conceded(g gain) Explanation {
	made, at := c.played.moves[0], c.played.moves[g.ply]
	board, move, count := phrase.Board(g.board), at.notation(), movesBy(g.ply)
	switch {
	case g.kind == boardWon && g.ply == 1:
		return explanation(GaveBoard, givesBoard(made, at, c.they), c.keepsBoard(g))
	case g.kind == boardWon:
		return c.boardLostLater(g)
	case g.kind == freeMove:
		return c.freeMoveGiven(g)
	case g.kind == markMade:
		return explanation(KeyBoard,
			engine.NewMessage("sends-to-key-board", "It sends %[1]v to %[2]v, which lies on %[3]v lines of boards that are open to %[1]v.",
				"side", c.they, "board", board, "count", c.linesThrough(g.side, g.board)),
			engine.NewMessage("sends-to-lesser-board", "%v sends %v to %v, which lies on fewer.", "move", c.betterMove(), "side", c.they, "board", phrase.Board(c.better.moves[1].board())))
	case g.kind == twoMade:
		return c.twoAllowed(g)
	case g.ply == 1:
		return explanation(Block,
			engine.NewMessage("allows-block", "It lets %v block %v's two in a row in %v with %v.", "side", c.they, "mover", c.you, "board", board, "move", move),
			c.keepsOut(g))
	}
	return explanation(Block,
		engine.NewMessage("allows-block-later", "%v is expected to block %v's two in a row in %v within %v moves.", "side", c.they, "mover", c.you, "board", board, "count", count),
		c.avoids())
}

func (c comparison) twoAllowed(g gain) Explanation {
	board := phrase.Board(g.board)
	e := explanation(TwoInARow,
		engine.NewMessage("allows-two-later", "%v is expected to get two in a row in %v within %v moves.", "side", c.they, "board", board, "count", movesBy(g.ply)),
		c.avoids())
	if g.ply == 1 {
		e = explanation(TwoInARow,
			engine.NewMessage("allows-two", "It lets %v make two in a row in %v with %v.", "side", c.they, "board", board, "move", c.played.moves[1].notation()),
			c.keepsOut(g))
	}
	e.Faults = append(e.Faults, engine.NewMessage("two-bars-board", "%v then cannot send %v there without losing it.", "mover", c.you, "side", c.they))
	return e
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

// keepsBoard says how the better move keeps a board from the opponent's answer.
func (c comparison) keepsBoard(g gain) *engine.Message {
	if better := c.better.moves[0]; better.small.sends && !better.allows(effect.winsBoard) {
		return engine.NewMessage("sends-safely", "%[1]v sends %[2]v to %[3]v, which %[2]v cannot win at once.",
			"move", c.betterMove(), "side", c.they, "board", phrase.Board(better.small.sentTo))
	}
	return c.keepsOut(g)
}

// keepsOut says how the better move rules out an answer.
func (c comparison) keepsOut(g gain) *engine.Message {
	switch better := c.better.moves[0]; {
	case better.small.sends && !better.allows(touchesTwo):
		return engine.NewMessage("sends-to-nothing", "%[1]v sends %[2]v to %[3]v, where %[2]v has no two in a row to make, block or complete.",
			"move", c.betterMove(), "side", c.they, "board", phrase.Board(better.small.sentTo))
	case better.small.sends && better.small.sentTo != g.board:
		return engine.NewMessage("sends-elsewhere", "%v sends %v to %v instead.", "move", c.betterMove(), "side", c.they, "board", phrase.Board(better.small.sentTo))
	}
	return engine.NewMessage("rules-out", "After %v, %v has no such answer.", "move", c.betterMove(), "side", c.they)
}

// avoids says that the better line has no such gain for the opponent as soon.
func (c comparison) avoids() *engine.Message {
	if made, better := c.played.moves[0].small, c.better.moves[0].small; better.sends && (!made.sends || made.sentTo != better.sentTo) {
		return engine.NewMessage("avoids-by-sending", "%v sends %v to %v, which is expected to avoid that for now.", "move", c.betterMove(), "side", c.they, "board", phrase.Board(better.sentTo))
	}
	return engine.NewMessage("avoids", "%v is expected to avoid that for now.", "move", c.betterMove())
}

// boardLostLater also says what leads to the loss, where that is simple.
func (c comparison) boardLostLater(g gain) Explanation {
	board, move, count := phrase.Board(g.board), c.played.moves[g.ply].notation(), movesBy(g.ply)
	if rival, found := c.better.like(gain{kind: boardWon, side: c.mover, board: g.board}); found && !c.forced(g) {
		return explanation(LostBoard, c.costs(g),
			engine.NewMessage("wins-board-instead", "After %v, it is %v who is expected to win that board, with %v.", "move", c.betterMove(), "mover", c.you, "later", c.better.moves[rival.ply].notation()))
	}
	switch answer := c.played.moves[1]; {
	case c.better.does(0, twoBlocked) && c.better.moves[0].board() == g.board && c.played.positions[1].holds[g.side][g.board] == twoInARow:
		return explanation(Block,
			engine.NewMessage("leaves-two-to-win", "It leaves %[1]v's two in a row in %[2]v, and %[1]v is expected to win that board within %[3]v moves.", "side", c.they, "board", board, "count", count),
			c.blocks())
	case c.forced(g):
		e := c.cornered(g.ply - 1)
		e.Faults = append(e.Faults, thenWins(c.they, board, move))
		return e
	case c.played.does(1, twoMade) && answer.board() == g.board:
		return explanation(LostBoard,
			engine.NewMessage("allows-two-to-win", "It lets %[1]v make two in a row in %[2]v with %[3]v, and %[1]v is expected to win that board within %[4]v moves.",
				"side", c.they, "board", board, "move", answer.notation(), "count", count),
			c.avoids())
	case c.played.moves[g.ply-1].givesFreeMove():
		return explanation(LostBoard,
			engine.NewMessage("loses-board-to-free-move", "%v is expected to get a free move, and to win %v with it, within %v moves.", "side", c.they, "board", board, "count", count),
			c.avoids())
	}
	return explanation(LostBoard, c.costs(g), c.avoids())
}

func (c comparison) costs(g gain) *engine.Message {
	return engine.NewMessage("loses-board-later", "It is expected to cost %v, which %v wins within %v moves, with %v.",
		"board", phrase.Board(g.board), "side", c.they, "count", movesBy(g.ply), "move", c.played.moves[g.ply].notation())
}

func thenWins(side, board *engine.Message, move string) *engine.Message {
	return engine.NewMessage("then-wins-board", "%v is then expected to win %v with %v.", "side", side, "board", board, "move", move)
}

// cornered says that the mover has no safe square at a later ply of the line played.
func (c comparison) cornered(ply int) Explanation {
	return explanation(NoSafeSquare,
		engine.NewMessage("runs-out", "It is expected to leave %v with no safe square: after %v, every move in %v gives %v a board or a free move.",
			"mover", c.you, "move", c.played.moves[ply-1].notation(), "board", phrase.Board(c.played.moves[ply].board()), "side", c.they),
		c.avoids())
}

func (c comparison) freeMoveGiven(g gain) Explanation {
	switch {
	case g.ply > 0 && c.forced(g):
		return c.cornered(g.ply)
	case g.ply > 0:
		return explanation(FreeMove,
			engine.NewMessage("free-move-later", "It is expected to cost a free move: %v is sent to %v, and has nothing better there than %v, which gives %v one.",
				"mover", c.you, "board", phrase.Board(g.board), "move", c.played.moves[g.ply].notation(), "side", c.they),
			c.avoids())
	}
	e := explanation(FreeMove, givesFreeMove(c.they), nil)
	if better := c.better.moves[0]; better.small.sends {
		e.Contrast = sentences(engine.NewMessage("keeps-to-board", "%v keeps %v to %v.", "move", c.betterMove(), "side", c.they, "board", phrase.Board(better.small.sentTo)))
	}
	switch {
	case c.played.does(1, twoBlocked):
		e.Faults = append(e.Faults, engine.NewMessage("free-to-block", "%v can use it to block %v's two in a row in %v.", "side", c.they, "mover", c.you, "board", phrase.Board(c.played.moves[1].board())))
	case c.played.does(1, twoMade):
		e.Faults = append(e.Faults, engine.NewMessage("free-to-make-two", "%v can use it to make two in a row in %v.", "side", c.they, "board", phrase.Board(c.played.moves[1].board())))
	}
	return e
}

// hollowWin speaks of a board that the move played wins and the better move leaves.
func (c comparison) hollowWin(made effect) *engine.Message {
	board := phrase.Board(made.board())
	if c.played.positions[0].Rule() == ultimate.Standard && c.linesThrough(c.mover, made.board()) == 0 {
		return engine.NewMessage("wins-idle-board", "It wins %v, but %v can make no line of boards through it.", "board", board, "mover", c.you)
	}
	return engine.NewMessage("wins-at-a-price", "It wins %v, but at a price.", "board", board)
}

// addStake says what a board that is won does to the lines of boards, if it does much.
func (c comparison) addStake(e *Explanation, g gain) {
	line, taker, loser, text := c.played, c.they, c.you, &e.Faults
	if g.side == c.mover {
		line, taker, loser, text = c.better, c.you, c.they, &e.Contrast
	}
	stake := stakeOf(line.positions[g.ply], line.positions[g.ply+1], g.board, taker, loser)
	if stake == nil {
		return
	}
	if *text = append(*text, stake); e.Idea == LostBoard || e.Idea == MissedBoard {
		e.Idea = LineOfBoards
	}
}

func stakeOf(before, after *survey, board int, taker, loser *engine.Message) *engine.Message {
	side := before.Turn()
	for _, r := range before.openThrough(side.Other(), board) {
		if before.boardsOf(side.Other(), r) == 2 {
			return engine.NewMessage("kills-line", "That kills %v, where %v has two boards.", "line", r.name(), "side", loser)
		}
	}
	for _, r := range after.openThrough(side, board) {
		if after.boardsOf(side, r) == 2 {
			return engine.NewMessage("opens-line", "That gives %v two boards of %v.", "side", taker, "line", r.name())
		}
	}
	return nil
}
