package grid

import (
	"slices"
	"sync"

	"example.com/uttt/engine"
	"example.com/uttt/engine/internal/retrograde"
)

// A solution holds the value of every position of a 3×3 game.
type solution struct {
	index  map[key]int32
	nodes  []retrograde.Node
	values []retrograde.Value
}

// solutions are worked out on first use and shared by all engines.
var solutions [len(rulebook)]struct {
	once sync.Once
	solution
}

// solutionFrom returns the values that hold in play from p.
//
// In Morris a position that has come twice is a draw when it comes again, so the
// game is solved afresh with those as endings. The ones that have come once
// change nothing, since the quickest win passes no position twice.
func solutionFrom(p Position) solution {
	shared := &solutions[p.game]
	shared.once.Do(func() { shared.solution = solve(p.game) })
	s := shared.solution

	var twice []int32
	seen := map[key]bool{p.key(): true}
	for h := p.earlier; h != nil; h = h.earlier {
		if seen[h.key] {
			twice = append(twice, s.index[h.key])
		}
		seen[h.key] = true
	}
	if twice != nil {
		s.nodes = slices.Clone(s.nodes)
		for _, i := range twice {
			s.nodes[i] = retrograde.Node{Ending: retrograde.Draw}
		}
		s.values = retrograde.Solve(s.nodes)
	}
	return s
}

func solve(g Game) solution {
	s := solution{index: map[key]int32{g.Start().key(): 0}}
	for queue := []Position{g.Start()}; len(queue) > 0; queue = queue[1:] {
		p, moves := queue[0], queue[0].Moves()
		node := retrograde.Node{Next: make([]int32, len(moves))}
		switch p.outcome {
		case p.turn.Wins():
			node.Ending = retrograde.Win
		case p.turn.Other().Wins():
			node.Ending = retrograde.Loss
		}
		for i, m := range moves {
			next := p.after(m)
			index, ok := s.index[next.key()]
			if !ok {
				index = int32(len(s.index))
				s.index[next.key()] = index
				queue = append(queue, next)
			}
			node.Next[i] = index
		}
		s.nodes = append(s.nodes, node)
	}
	s.values = retrograde.Solve(s.nodes)
	return s
}

// An option is a legal move of a solved game.
type option struct {
	move  engine.Move
	value retrograde.Value
	// traps counts the replies that lose.
	traps int
}

func (s solution) options(p Position) []option {
	moves := p.Moves()
	options := make([]option, len(moves))
	for i, m := range moves {
		next := s.index[p.after(m).key()]
		options[i] = option{move: m, value: s.values[next].Before()}
		for _, reply := range s.nodes[next].Next {
			if s.values[reply].Result == retrograde.Win {
				options[i].traps++
			}
		}
	}
	return options
}
