package review

import (
	"regexp"
	"slices"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// The checks here replay the engine's two lines. They share no code with the reasons.

// A subject is what the sentences so far have spoken of.
type subject struct {
	// board and line are the last ones named before this sentence, and next the first board in it.
	board, next, line string
	// taken is the move that won the board, and gain tests a move for what the opponent got at ply.
	taken turn
	gain  func(turn) bool
	ply   int
}

var boardName = regexp.MustCompile(`the (\S+) board`)

func (a *subject) note(sentence string) {
	if a.next != "" {
		a.board = a.next
	}
	if a.next = ""; boardName.MatchString(sentence) {
		a.next = boardName.FindStringSubmatch(sentence)[1]
	}
}

// A turn is one move of a line.
type turn struct {
	before, after ultimate.Position
	move          string
}

func (s scene) walk(line engine.Line) (turns []turn) {
	p := s.p
	for _, m := range line.Moves {
		next := s.play(p, p.FormatMove(m))
		turns, p = append(turns, turn{p.(ultimate.Position), next.(ultimate.Position), p.FormatMove(m)}), next
	}
	return turns
}

func (s scene) me() engine.Side   { return s.p.Turn() }
func (s scene) them() engine.Side { return s.p.Turn().Other() }

func (s scene) isBetter(move string) bool { return s.walk(s.better)[0].move == move }

func (s scene) afterBetter() ultimate.Position { return s.walk(s.better)[0].after }

func (t turn) in(board string) bool { return int(t.move[0]-'1') == place(board) }

// triples returns the lines of a 3×3 grid: the places of a magic square that add up to 15.
func triples() (all [][3]int) {
	magic := [9]int{2, 7, 6, 9, 5, 1, 4, 3, 8}
	for a := range 9 {
		for b := range a {
			for c := range b {
				if magic[a]+magic[b]+magic[c] == 15 {
					all = append(all, [3]int{c, b, a})
				}
			}
		}
	}
	return all
}

var allTriples = triples()

var lineNames = map[string][3]int{
	"top row": {0, 1, 2}, "middle row": {3, 4, 5}, "bottom row": {6, 7, 8}, "left column": {0, 3, 6}, "middle column": {1, 4, 7},
	"right column": {2, 5, 8}, "diagonal from the top left": {0, 4, 8}, "diagonal from the top right": {2, 4, 6},
}

// needs reports whether a side could win an open board with at most so many more marks.
func needs(p ultimate.Position, board int, side engine.Side, marks int) bool {
	return p.Board(board) == engine.Ongoing && slices.ContainsFunc(allTriples, func(line [3]int) bool {
		missing := 0
		for _, square := range line {
			missing += map[engine.Mark]int{engine.Empty: 1, side.Other().Mark(): 4}[p.At(ultimate.Square(board, square))]
		}
		return missing <= marks
	})
}

func hasTwo(p ultimate.Position, board string, side engine.Side) bool {
	return needs(p, place(board), side, 1)
}

// boardsIn counts a side's boards in a line, or is negative if it can never have all three.
func boardsIn(p ultimate.Position, line [3]int, side engine.Side) (count int) {
	for _, board := range line {
		if p.Board(board) == side.Wins() {
			count++
		} else if !needs(p, board, side, 3) {
			return -1
		}
	}
	return count
}

func (s scene) openLines(board string, side engine.Side) (count int) {
	for _, line := range allTriples {
		if slices.Contains(line[:], place(board)) && boardsIn(s.p.(ultimate.Position), line, side) >= 0 {
			count++
		}
	}
	return count
}

func winsABoard(p engine.Position) bool {
	return slices.ContainsFunc(children(p), func(next engine.Position) bool {
		return next.(ultimate.Position).BoardsWon(p.Turn()) > p.(ultimate.Position).BoardsWon(p.Turn())
	})
}

func stuck(p ultimate.Position, board string) bool {
	return sentTo(p, board) && every(children(p), func(next engine.Position) bool { return free(next) || winsABoard(next) })
}

func takesBoard(board string) func(turn) bool {
	return func(t turn) bool { return takes(t.before, t.after, board) }
}

func makesTwo(board string) func(turn) bool {
	return func(t turn) bool {
		return !hasTwo(t.before, board, t.before.Turn()) && hasTwo(t.after, board, t.before.Turn())
	}
}

func blocksTwo(board string) func(turn) bool {
	return func(t turn) bool {
		return hasTwo(t.before, board, t.after.Turn()) && !hasTwo(t.after, board, t.after.Turn()) && !takes(t.before, t.after, board)
	}
}

func frees(t turn) bool { return free(t.after) }

// first returns the ply of a side's first move in a line that passes a test, or -1.
func (s scene) first(line engine.Line, side engine.Side, test func(turn) bool) int {
	return slices.IndexFunc(s.walk(line), func(t turn) bool { return t.before.Turn() == side && test(t) })
}

// only reports whether a side's move at a ply of one line passes a test that none of
// its moves in the other line passes as soon.
func (s scene) only(line, other engine.Line, side engine.Side, ply int, test func(turn) bool) bool {
	turns := s.walk(line)
	if ply < 0 || ply >= len(turns) || turns[ply].before.Turn() != side || !test(turns[ply]) {
		return false
	}
	s.about.taken, s.about.gain, s.about.ply = turns[ply], test, ply
	rival := s.first(other, side, test)
	return rival < 0 || rival > ply
}

// theyGet and iGet check a gain on a side's nth move, with the move if one is named.
func (s scene) theyGet(nth string, test func(turn) bool, move ...string) bool {
	n, _ := strconv.Atoi(nth)
	return s.only(s.played, s.better, s.them(), 2*n-1, test) && (move == nil || s.about.taken.move == move[0])
}

func (s scene) iGet(nth string, test func(turn) bool, move ...string) bool {
	n, _ := strconv.Atoi(nth)
	return s.only(s.better, s.played, s.me(), 2*n-2, test) && (move == nil || s.about.taken.move == move[0])
}

func (s scene) iGetSomeTime(test func(turn) bool) bool {
	return s.only(s.better, s.played, s.me(), s.first(s.better, s.me(), test), test)
}

func (s scene) answerTakes(move, board string) bool { return s.theyGet("1", takesBoard(board), move) }

func (s scene) won(t turn, board string) bool {
	s.about.taken = t
	return takesBoard(board)(t)
}

func (s scene) plyOf(line engine.Line, move string) int {
	return slices.IndexFunc(s.walk(line), func(t turn) bool { return t.move == move })
}

// avoided reports whether the better line lacks, for as long, what the last fault spoke of.
func (s scene) avoided() bool {
	turns := s.walk(s.better)
	for ply := s.about.ply; ply >= 0; ply -= 2 {
		if ply < len(turns) && s.about.gain(turns[ply]) {
			return false
		}
	}
	return true
}

// completes reports whether a line of play ends with a side's line of boards, won in a board.
func (s scene) completes(line engine.Line, side engine.Side, name, board string) bool {
	turns := s.walk(line)
	last := turns[len(turns)-1]
	s.about.line = name
	return last.in(board) && boardsIn(last.after, lineNames[name], side) == 3
}

func (s scene) blocksLine(line engine.Line, side engine.Side, name, board string) bool {
	return s.first(line, side, func(t turn) bool {
		return t.in(board) && boardsIn(t.before, lineNames[name], side.Other()) >= 0 && boardsIn(t.after, lineNames[name], side.Other()) < 0
	}) >= 0
}

func (s scene) outcounts(line engine.Line, side engine.Side, most, fewest string) bool {
	end := s.walk(line)[len(line.Moves)-1].after
	return end.Outcome() == side.Wins() && end.WinningLine() == nil &&
		strconv.Itoa(end.BoardsWon(side)) == most && strconv.Itoa(end.BoardsWon(side.Other())) == fewest
}

func (s scene) side(letter string) engine.Side {
	return map[string]engine.Side{"M": s.me(), "W": s.them()}[letter]
}

var contrasts = map[string]func(s scene, w []string) bool{
	// What the opponent gets after the move played.
	`It is expected to cost the (\S+) board, which W wins within (\d) moves, with (\S+)`: func(s scene, w []string) bool {
		return s.theyGet(w[1], takesBoard(w[0]), w[2])
	},
	`It leaves W's two in a row in the (\S+) board, and W is expected to win that board within (\d) moves`: func(s scene, w []string) bool {
		return hasTwo(s.walk(s.played)[0].after, w[0], s.them()) && s.theyGet(w[1], takesBoard(w[0]))
	},
	`It lets W make two in a row in the (\S+) board with (\S+), and W is expected to win that board within (\d) moves`: func(s scene, w []string) bool {
		answer := s.walk(s.played)[1]
		return answer.move == w[1] && makesTwo(w[0])(answer) && s.theyGet(w[2], takesBoard(w[0]))
	},
	`W is expected to get a free move, and to win the (\S+) board with it, within (\d) moves`: func(s scene, w []string) bool {
		return s.theyGet(w[1], takesBoard(w[0])) && free(s.about.taken.before)
	},
	`It is expected to leave M with no safe square: after (\S+), every move in the (\S+) board gives W a board or a free move`: func(s scene, w []string) bool {
		s.about.ply, s.about.gain = s.plyOf(s.played, w[0])+1, func(t turn) bool { return stuck(t.before, w[1]) && frees(t) }
		return s.about.ply > 1 && s.about.ply%2 == 0 && stuck(s.walk(s.played)[s.about.ply].before, w[1])
	},
	`([WM]) is then expected to win the (\S+) board with (\S+)`: func(s scene, w []string) bool {
		line, other := s.played, s.better
		if w[0] == "M" {
			line, other = other, line
		}
		return s.plyOf(line, w[2]) == s.about.ply+1 && s.only(line, other, s.side(w[0]), s.about.ply+1, takesBoard(w[1]))
	},
	`It is expected to cost a free move: M is sent to the (\S+) board, and has nothing better there than (\S+), which gives W one`: func(s scene, w []string) bool {
		return s.only(s.played, s.better, s.me(), s.plyOf(s.played, w[1]), frees) && sentTo(s.about.taken.before, w[0])
	},
	`W can use it to block M's two in a row in the (\S+) board`: func(s scene, w []string) bool { return blocksTwo(w[0])(s.walk(s.played)[1]) },
	`W can use it to make two in a row in the (\S+) board`:      func(s scene, w []string) bool { return makesTwo(w[0])(s.walk(s.played)[1]) },
	`It lets W make two in a row in the (\S+) board with (\S+)`: func(s scene, w []string) bool {
		return s.theyGet("1", makesTwo(w[0]), w[1])
	},
	`W is expected to get two in a row in the (\S+) board within (\d) moves`: func(s scene, w []string) bool {
		return s.theyGet(w[1], makesTwo(w[0]))
	},
	`M then cannot send W there without losing it`:                                 func(s scene, _ []string) bool { return hasTwo(s.about.taken.after, s.about.board, s.them()) },
	`It lets W block M's two in a row in the (\S+) board with (\S+)`:               func(s scene, w []string) bool { return s.theyGet("1", blocksTwo(w[0]), w[1]) },
	`W is expected to block M's two in a row in the (\S+) board within (\d) moves`: func(s scene, w []string) bool { return s.theyGet(w[1], blocksTwo(w[0])) },
	`It sends W to the (\S+) board, which lies on ([2-4]) lines of boards that are open to W`: func(s scene, w []string) bool {
		return sentTo(s.after(), w[0]) && strconv.Itoa(s.openLines(w[0], s.them())) == w[1]
	},
	`It wins the (\S+) board, but at a price`: func(s scene, w []string) bool { return takes(s.p, s.after(), w[0]) },
	`It wins the (\S+) board, but M can make no line of boards through it`: func(s scene, w []string) bool {
		return takes(s.p, s.after(), w[0]) && s.openLines(w[0], s.me()) == 0 && s.p.(ultimate.Position).Rule() == ultimate.Standard
	},

	// How the better move avoids it.
	`(\S+) sends W to the (\S+) board, which W cannot win at once`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && sentTo(s.afterBetter(), w[1]) && !winsABoard(s.afterBetter())
	},
	`(\S+) sends W to the (\S+) board instead`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && sentTo(s.afterBetter(), w[1]) && !sentTo(s.after(), w[1])
	},
	`(\S+) sends W to the (\S+) board, which lies on fewer`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && sentTo(s.afterBetter(), w[1]) && s.openLines(w[1], s.them()) < s.openLines(s.about.board, s.them())
	},
	`(\S+) sends W to the (\S+) board, where W has no two in a row to make, block or complete`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && sentTo(s.afterBetter(), w[1]) && every(children(s.afterBetter()), func(p engine.Position) bool {
			t := turn{s.afterBetter(), p.(ultimate.Position), ""}
			return !makesTwo(w[1])(t) && !blocksTwo(w[1])(t) && !takesBoard(w[1])(t)
		})
	},
	`(\S+) keeps W to the (\S+) board`: func(s scene, w []string) bool { return s.isBetter(w[0]) && sentTo(s.afterBetter(), w[1]) },
	`After (\S+), W has no such answer`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && every(children(s.afterBetter()), func(p engine.Position) bool {
			return !s.about.gain(turn{s.afterBetter(), p.(ultimate.Position), ""})
		})
	},
	`(\S+) sends W to the (\S+) board, which is expected to avoid that for now`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && sentTo(s.afterBetter(), w[1]) && s.avoided()
	},
	`(\S+) is expected to avoid that for now`: func(s scene, w []string) bool { return s.isBetter(w[0]) && s.avoided() },
	`After (\S+), it is M who is expected to win that board, with (\S+)`: func(s scene, w []string) bool {
		ply := s.plyOf(s.better, w[1])
		return s.isBetter(w[0]) && ply%2 == 0 && takesBoard(s.about.board)(s.walk(s.better)[ply])
	},
	`(\S+) blocks it, so that W could be sent there safely`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && blocksTwo(s.about.board)(s.walk(s.better)[0])
	},

	// What the mover would have got after the better move.
	`It misses a chance to win the (\S+) board`:                       func(s scene, w []string) bool { return s.iGetSomeTime(takesBoard(w[0])) },
	`It misses a chance of two in a row in the (\S+) board`:           func(s scene, w []string) bool { return s.iGetSomeTime(makesTwo(w[0])) },
	`It misses a chance to block W's two in a row in the (\S+) board`: func(s scene, w []string) bool { return s.iGetSomeTime(blocksTwo(w[0])) },
	`It misses a chance of a free move`: func(s scene, _ []string) bool {
		return s.only(s.better, s.played, s.them(), s.first(s.better, s.them(), frees), frees)
	},
	`After (\S+), M is expected to win it within (\d) moves, with (\S+)`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.iGet(w[1], takesBoard(s.about.board), w[2])
	},
	`(\S+) makes two in a row there, and M is expected to win it within (\d) moves`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && makesTwo(s.about.board)(s.walk(s.better)[0]) && s.iGet(w[1], takesBoard(s.about.board))
	},
	`(\S+) makes it, so that sending M there would cost W the board`: func(s scene, w []string) bool { return s.iGet("1", makesTwo(s.about.board), w[0]) },
	`After (\S+), M is expected to get it within (\d) moves, so that sending M there would cost W the board`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.iGet(w[1], makesTwo(s.about.board))
	},
	`After (\S+), M is expected to block it within (\d) moves`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.iGet(w[1], blocksTwo(s.about.board))
	},
	`(\S+) sends W to the (\S+) board, where every move gives M a board or a free move`: func(s scene, w []string) bool {
		s.about.ply = 1
		return s.isBetter(w[0]) && stuck(s.afterBetter(), w[1])
	},
	`After (\S+), W is expected to run out of safe squares in the (\S+) board within (\d) moves`: func(s scene, w []string) bool {
		s.about.ply = 2*int(w[2][0]-'0') - 1
		return s.isBetter(w[0]) && stuck(s.walk(s.better)[s.about.ply].before, w[1])
	},
	`After (\S+), W is expected to have nothing better in the (\S+) board than (\S+), which gives M one`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.about.taken.move == w[2] && sentTo(s.about.taken.before, w[1])
	},
	`It plays in the (\S+) board, with every open board to choose from`: func(s scene, w []string) bool { return free(s.p) && s.walk(s.played)[0].in(w[0]) },
	`(\S+) plays in the (\S+) board, which lies on more lines of boards: ([2-4]) are open to M`: func(s scene, w []string) bool {
		lines := s.openLines(w[1], s.me())
		return s.isBetter(w[0]) && s.walk(s.better)[0].in(w[1]) && strconv.Itoa(lines) == w[2] && lines > s.openLines(s.about.board, s.me())
	},

	// Lines of boards, and the end of the game.
	`That gives ([WM]) two boards of the (.+)`: func(s scene, w []string) bool {
		t := s.about.taken
		return boardsIn(t.before, lineNames[w[1]], s.side(w[0])) == 1 && boardsIn(t.after, lineNames[w[1]], s.side(w[0])) == 2
	},
	`That kills the (.+), where ([WM]) has two boards`: func(s scene, w []string) bool {
		t := s.about.taken
		return boardsIn(t.before, lineNames[w[0]], s.side(w[1])) == 2 && boardsIn(t.after, lineNames[w[0]], s.side(w[1])) < 0
	},
	`It leaves the (.+) open, and W is expected to complete it by winning the (\S+) board`: func(s scene, w []string) bool {
		return s.completes(s.played, s.them(), w[0], w[1])
	},
	`After (\S+), M is expected to complete the (.+) by winning the (\S+) board`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.completes(s.better, s.me(), w[1], w[2])
	},
	`W is expected to block the (.+) in time, in the (\S+) board`: func(s scene, w []string) bool { return s.blocksLine(s.played, s.them(), w[0], w[1]) },
	`After (\S+), M is expected to block that line in the (\S+) board`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.blocksLine(s.better, s.me(), s.about.line, w[1])
	},
	`W is expected to win on boards, by (\d) to (\d)`: func(s scene, w []string) bool { return s.outcounts(s.played, s.them(), w[0], w[1]) },
	`After (\S+), M is expected to win on boards, by (\d) to (\d)`: func(s scene, w []string) bool {
		return s.isBetter(w[0]) && s.outcounts(s.better, s.me(), w[1], w[2])
	},
	`(\S*\d\S*) holds the draw`: func(s scene, w []string) bool {
		return s.p.FormatMove(s.better.Moves[0]) == w[0] && s.value.Proven && s.value.Chance == 0.5
	},
	`(\S+) leaves W no winning move`: func(s scene, w []string) bool {
		return s.p.FormatMove(s.better.Moves[0]) == w[0] && !forces(s.play(s.p, w[0]), s.them(), 1)
	},
	`It still wins, but may take (\d+) moves`: func(s scene, w []string) bool {
		n, _ := strconv.Atoi(w[0])
		return s.played.Value.Proven && s.played.Value.Chance == 1 && (n > 3 || len(s.p.Moves()) > 30 || forces(s.after(), s.me(), 2*n-1))
	},
	`(\S+) forces the win in (\d+)`: func(s scene, w []string) bool {
		return s.p.FormatMove(s.better.Moves[0]) == w[0] && s.value.Proven && s.value.Chance == 1 && forcesIn(s.p, s.me(), w[1])
	},

	// Remarks on one move.
	`It makes two in a row in the (\S+) board`: func(s scene, w []string) bool { return makesTwo(w[0])(s.walk(s.played)[0]) },
	`W now has no safe square`: func(s scene, _ []string) bool {
		return stuck(s.after().(ultimate.Position), ultimate.PlaceName(int(s.move.To)%9))
	},
}
