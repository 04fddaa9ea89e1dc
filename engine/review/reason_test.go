package review

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/grid"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

// A scene is a move that a sentence speaks of. The checks below read only the
// sentence and the rules.
type scene struct {
	t     *testing.T
	p     engine.Position
	move  engine.Move
	value engine.Value // of the best move for a merit, or of the one passed up
	// played and better are the engine's lines, where two moves are compared.
	played, better engine.Line
	// about is what an earlier sentence spoke of, for "it", "there" and "that".
	about *subject
}

func (s scene) after() engine.Position { return s.play(s.p, s.p.FormatMove(s.move)) }

func (s scene) play(p engine.Position, text string) engine.Position {
	m, err := p.ParseMove(text)
	if err == nil {
		p, err = p.Play(m)
	}
	if err != nil {
		s.t.Fatalf("%s in %v: %v", text, s.p, err)
	}
	return p
}

func children(p engine.Position) []engine.Position {
	var all []engine.Position
	for _, m := range p.Moves() {
		next, _ := p.Play(m)
		all = append(all, next)
	}
	return all
}

func every(all []engine.Position, test func(engine.Position) bool) bool {
	return !slices.ContainsFunc(all, func(p engine.Position) bool { return !test(p) })
}

// others reports whether the position after every other move passes a test,
// and the one after this move does not.
func (s scene) others(test func(engine.Position) bool) bool {
	own := s.after()
	return !test(own) && every(children(s.p), func(p engine.Position) bool { return p.String() == own.String() || test(p) })
}

// forces reports whether a side wins within so many plies.
func forces(p engine.Position, side engine.Side, plies int) bool {
	if p.Outcome() != engine.Ongoing || plies == 0 {
		return p.Outcome() == side.Wins()
	}
	test := func(next engine.Position) bool { return forces(next, side, plies-1) }
	if p.Turn() == side {
		return slices.ContainsFunc(children(p), test)
	}
	return every(children(p), test)
}

// forcesIn checks the short wins by brute force. Longer ones are the solver's word.
func forcesIn(p engine.Position, side engine.Side, moves string) bool {
	n, _ := strconv.Atoi(moves)
	if n == 0 || n > 3 || len(p.Moves()) > 30 {
		return true
	}
	return forces(p, side, 2*n-1) || forces(p, side, 2*n) && lastMoverCanLose(p)
}

func lastMoverCanLose(p engine.Position) bool {
	if u, ok := p.(ultimate.Position); ok {
		return u.Rule() == ultimate.MostBoards
	}
	misere, err := grid.Misere.ParsePosition(p.String())
	return err == nil && p == misere
}

func place(name string) int {
	for i := range 9 {
		if ultimate.PlaceName(i) == name {
			return i
		}
	}
	return -1
}

func takes(before, after engine.Position, name string) bool {
	return before.(ultimate.Position).Board(place(name)) == engine.Ongoing && after.(ultimate.Position).Board(place(name)) == before.Turn().Wins()
}

func sentTo(p engine.Position, name string) bool {
	board, ok := p.(ultimate.Position).Required()
	return ok && board == place(name)
}

func free(p engine.Position) bool {
	_, required := p.(ultimate.Position).Required()
	return !required && p.Outcome() == engine.Ongoing
}

// threatens reports whether the side that has just moved wins with a move after
// every answer that neither takes its square nor ends the game.
func (s scene) threatens(p engine.Position, text string) bool {
	threat, err := p.ParseMove(text)
	return err == nil && p.At(threat.To) == engine.Empty && every(children(p), func(next engine.Position) bool {
		return next.At(threat.To) != engine.Empty || next.Outcome() != engine.Ongoing || s.play(next, text).Outcome() == next.Turn().Wins()
	})
}

func (s scene) answerWins(text string) bool {
	return s.play(s.after(), text).Outcome() == s.p.Turn().Other().Wins()
}

// claims and contrasts hold a check for every sentence. W stands for the opponent's
// name, and M for the mover's.
var claims = map[string]func(s scene, w []string) bool{
	`It misses (\S+), which wins the game at once`: func(s scene, w []string) bool {
		return s.play(s.p, w[0]).Outcome() == s.p.Turn().Wins() && s.after().Outcome() != s.p.Turn().Wins()
	},
	`It completes a line, which loses the game`: func(s scene, _ []string) bool {
		_, nested := s.p.(ultimate.Position)
		return !nested && s.after().Outcome() == s.p.Turn().Other().Wins()
	},
	`It ends the game while W has more boards`: func(s scene, _ []string) bool {
		end := s.after().(ultimate.Position)
		return len(end.Moves()) == 0 && end.BoardsWon(end.Turn()) > end.BoardsWon(s.p.Turn())
	},
	`It lets W win the game with (\S+)`: func(s scene, w []string) bool { return s.answerWins(w[0]) },
	`It sends W to the (\S+) board, where W can win the game with (\S+)`: func(s scene, w []string) bool {
		return sentTo(s.after(), w[0]) && s.answerWins(w[1])
	},
	`It gives W a free move, so W can win the game with (\S+)`: func(s scene, w []string) bool { return free(s.after()) && s.answerWins(w[0]) },
	`It sends W to the (\S+) board, where W can win that board with (\S+)`: func(s scene, w []string) bool {
		return sentTo(s.after(), w[0]) && s.answerTakes(w[1], w[0])
	},
	`It gives W a free move, so W can win the (\S+) board with (\S+)`: func(s scene, w []string) bool {
		return free(s.after()) && s.answerTakes(w[1], w[0])
	},
	`It gives W a free move`: func(s scene, _ []string) bool { return free(s.after()) },
	`It passes up the (\S+) board, which (\S+) wins`: func(s scene, w []string) bool {
		return s.won(s.walk(s.better)[0], w[0]) && s.isBetter(w[1]) && !takes(s.p, s.after(), w[0])
	},
	`It allows a fork: after (\S+), W threatens both (\S+) and (\S+)`: func(s scene, w []string) bool {
		fork := s.play(s.after(), w[0])
		return w[1] != w[2] && s.threatens(fork, w[1]) && s.threatens(fork, w[2])
	},
	`It passes up a forced win(?: in (\d) moves)?`: func(s scene, w []string) bool {
		return s.value.Proven && s.value.Chance == 1 && forcesIn(s.p, s.p.Turn(), w[0])
	},
	`(\S+) would have forced a win(?: in (\d) moves)?`: func(s scene, w []string) bool {
		return s.value.Proven && s.value.Chance == 1 && forcesIn(s.p, s.p.Turn(), w[1])
	},
	`It lets W force a win(?: in (\d) moves)?`: func(s scene, w []string) bool { return forcesIn(s.after(), s.p.Turn().Other(), w[0]) },

	`It wins the game`:    func(s scene, _ []string) bool { return s.after().Outcome() == s.p.Turn().Wins() },
	`It is the only move`: func(s scene, _ []string) bool { return len(s.p.Moves()) == 1 },
	`It makes a fork, threatening both (\S+) and (\S+)`: func(s scene, w []string) bool {
		return w[0] != w[1] && s.threatens(s.after(), w[0]) && s.threatens(s.after(), w[1])
	},
	`It forces a win(?: in (\d) moves)?`: func(s scene, w []string) bool {
		return s.value.Proven && s.value.Chance == 1 && forcesIn(s.p, s.p.Turn(), w[0])
	},
	`Any other move loses at once`: func(s scene, _ []string) bool {
		return s.others(func(p engine.Position) bool { return forces(p, p.Turn(), 1) })
	},
	`W can force a win whatever is played`: func(s scene, _ []string) bool { return s.value.Proven && s.value.Chance == 0 },
	`It wins the (\S+) board`: func(s scene, w []string) bool {
		return s.won(turn{s.p.(ultimate.Position), s.after().(ultimate.Position), ""}, w[0])
	},
	`Any other move lets W win a board`: func(s scene, _ []string) bool {
		return s.others(func(p engine.Position) bool {
			return slices.ContainsFunc(p.Moves(), func(m engine.Move) bool {
				return takes(p, s.play(p, p.FormatMove(m)), ultimate.PlaceName(int(m.To)/9))
			})
		})
	},
	`Any other move gives W a free move`: func(s scene, _ []string) bool { return s.others(free) },
	`It blocks W's line in the (\S+) board`: func(s scene, w []string) bool {
		board, square := ultimate.Split(s.move.To)
		theirs := func(i int) bool { return i == square || s.p.At(ultimate.Square(board, i)) == s.p.Turn().Other().Mark() }
		row, column := square/3*3, square%3
		return board == place(w[0]) && (theirs(row) && theirs(row+1) && theirs(row+2) || theirs(column) && theirs(column+3) && theirs(column+6) ||
			theirs(4) && (theirs(0) && theirs(8) || theirs(2) && theirs(6)))
	},
	`It holds the draw`:              func(s scene, _ []string) bool { return s.value.Proven && s.value.Chance == 0.5 },
	`It threatens to win with (\S+)`: func(s scene, w []string) bool { return s.threatens(s.after(), w[0]) },
}

// keptComparisons returns an example of each sentence that compares two lines, so that
// none goes unchecked when the engine changes. A row has a variant, a position, and
// the value and moves of the better line and then of the line played.
func keptComparisons(t *testing.T, v variant.Variant) (scenes []scene) {
	file, err := os.ReadFile("testdata/comparisons.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(file)) {
		fields := strings.Split(row, "\t")
		if fields[0] != v.ID {
			continue
		}
		var s scene
		for i, line := range []*engine.Line{&s.better, &s.played} {
			h, err := game.Replay(v, fields[1], fields[3+2*i])
			if err == nil {
				_, err = fmt.Sscan(fields[2+2*i], &line.Value.Chance, &line.Value.Proven, &line.Value.Plies)
			}
			if err != nil {
				t.Fatal(err)
			}
			for ply := range h.Len() {
				line.Moves = append(line.Moves, h.Move(ply))
			}
			s.p = h.Position(0)
		}
		scenes = append(scenes, s)
	}
	return scenes
}

// hasty is an analyser with a tiny budget.
type hasty struct{ engine.Analyser }

func (hasty) Budget() int { return 5000 }

// TestEverySentenceIsTrue makes good and random moves in every variant, and
// checks whatever is said of them.
func TestEverySentenceIsTrue(t *testing.T) {
	claims := maps.Clone(claims)
	maps.Copy(claims, contrasts)
	patterns, said := map[string]*regexp.Regexp{}, map[string]int{}
	for claim := range claims {
		patterns[claim] = regexp.MustCompile("^" + claim + "$")
	}
	for _, v := range variant.All() {
		e, random := v.NewEngine(), rand.New(rand.NewPCG(5, 6))
		judge := func(p engine.Position) engine.Line {
			if p.Outcome() != engine.Ongoing {
				return engine.Line{Value: finalValue(p)}
			}
			a, err := e.Analyse(t.Context(), p, engine.Limits{Nodes: 300})
			if err != nil {
				t.Fatal(err)
			}
			line := a.Lines[0]
			if _, nested := p.(ultimate.Position); nested {
				if line.Moves, err = lengthen(t.Context(), hasty{e}, p, line); err != nil {
					t.Fatal(err)
				}
			}
			return line
		}
		check := func(s scene, text string) {
			name := regexp.MustCompile(`\b` + v.Sides[s.p.Turn().Other()] + `\b`)
			text, s.about = regexp.MustCompile(`\b`+v.Sides[s.p.Turn()]+`\b`).ReplaceAllString(text, "M"), &subject{}
		sentences:
			for sentence := range strings.SplitSeq(strings.TrimSuffix(name.ReplaceAllString(text, "W"), "."), ". ") {
				for claim, pattern := range patterns {
					if words := pattern.FindStringSubmatch(sentence); words != nil {
						s.about.note(sentence)
						if said[claim]++; !claims[claim](s, words[1:]) {
							t.Errorf("%s, %s in %v: %q is false in %q", v.ID, s.p.FormatMove(s.move), s.p, sentence, text)
						}
						continue sentences
					}
				}
				if sentence != "" {
					t.Errorf("%q has no check", sentence)
				}
			}
		}
		compare := func(p engine.Position, best, played engine.Line) {
			s, graded := scene{t: t, p: p, move: played.Moves[0], value: best.Value, played: played, better: best}, grade(p, best, played)
			check(s, english(Remarks(v, p, s.move)))
			if graded.Grade != Best {
				why := graded.Explain(v, p)
				check(s, english(append(why.Faults, why.Contrast...)))
				return
			}
			if !loses(played) {
				s.value = played.Value
			}
			check(s, graded.Reason(v, p))
		}
		for _, c := range keptComparisons(t, v) {
			compare(c.p, c.better, c.played)
		}
		if v.ID == "ultimate" {
			// Too rare to leave to chance: every square but one gives a free move, and no board.
			p, err := v.ParsePosition("ooo....../xxx....../........./........./..oxxoo.x/.....x.../o......../x......../....o.... x 5")
			if err != nil {
				t.Fatal(err)
			}
			line := engine.Line{Moves: []engine.Move{engine.Place(ultimate.Square(4, 7), engine.X)}}
			check(scene{t: t, p: p, move: line.Moves[0]}, Merit(v, p, line))
		}
		if v.ID == "ultimate-count" {
			// As rare: one move closes the last board and loses, and the other does not close it.
			p, err := v.ParsePosition("oxx.xoxox/oxo.x.oox/o.oox.xxx/x.xo.x.ox/xo..x.oox/oooooxxxo/ox.xoox.o/..oxxx.../xox..xooo o -")
			if err != nil {
				t.Fatal(err)
			}
			moves := p.Moves()
			blunder := Move{Grade: Blunder, Played: engine.Line{Moves: moves[:1]}, Best: engine.Line{Moves: moves[1:]}}
			check(scene{t: t, p: p, move: moves[0]}, blunder.Reason(v, p))
		}
		p := v.Start
		for range max(map[string]int{"ultimate": 1500, "ultimate-count": 700, "gomoku": 60}[v.ID], 20*min(len(v.Start.Moves()), 10)) {
			if p.Outcome() != engine.Ongoing {
				p = v.Start
			}
			best, moves := judge(p), p.Moves()
			check(scene{t: t, p: p, move: best.Moves[0], value: best.Value}, Merit(v, p, best))
			s := scene{t: t, p: p, move: moves[random.IntN(len(moves))]}
			compare(p, best, through(s.move, judge(s.after())))
			if random.IntN(2) == 0 {
				s.move = best.Moves[0]
			}
			p = s.after()
		}
	}
	for claim := range claims {
		if said[claim] == 0 {
			t.Errorf("%q was never said, so it was not checked", claim)
		}
	}
}
