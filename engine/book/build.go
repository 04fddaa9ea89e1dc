package book

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/ultimate"
)

// A Plan says how large a book is to be.
type Plan struct {
	// Plies is the depth to which every move is valued.
	Plies int
	// Positions is the size to which the book then grows along its best lines.
	Positions int
	// Nodes is spent on each position at the edge of the book.
	Nodes int
}

const (
	// plyCost is the loss of chance that puts a line as far back in the queue as one more ply does.
	plyCost = 0.012
	// saveEvery is how many searches an abrupt end can lose.
	saveEvery = 200
)

// Build searches what a book's file, which may be empty, lacks of a plan. It hands
// the new file to save now and then, and however it ends, so a build can be resumed.
func Build(ctx context.Context, file []byte, plan Plan, save func(file []byte, positions int) error) error {
	book, err := decode(file)
	if err != nil {
		return err
	}
	b := builder{Plan: plan, book: book, save: save, engine: ultimate.NewEngine(), nodes: map[string]*node{}}
	err = b.grow(ctx)
	return errors.Join(err, b.flush())
}

type builder struct {
	Plan
	book     entries
	save     func([]byte, int) error
	engine   engine.Engine
	nodes    map[string]*node
	searches int
}

// A node is a representative in the book. One without children is at its edge, and
// has the value of a search. Any other has that of its best move.
type node struct {
	position ultimate.Position
	key      string
	children []*node
}

func (b *builder) node(p engine.Position) *node {
	key := symmetry.Of(p).Key
	if b.nodes[key] == nil {
		b.nodes[key] = &node{position: p.(ultimate.Position).Canonical(), key: key}
	}
	return b.nodes[key]
}

func (b *builder) grow(ctx context.Context) error {
	root := b.node(ultimate.Start())
	err := b.cover(ctx, root, b.Plies)
	for err == nil && len(b.nodes) < b.Positions {
		edge, _ := b.likeliest(root)
		err = b.cover(ctx, edge, 1)
	}
	if err == nil {
		b.settle(root)
	}
	return err
}

// cover values every move for so many plies from n, and takes in what the book holds beyond.
func (b *builder) cover(ctx context.Context, n *node, plies int) error {
	if n.children != nil {
		return nil
	}
	if plies <= 0 && b.book.lines(n.position) == nil {
		return b.search(ctx, n)
	}
	for _, m := range n.position.Moves() {
		next, _ := n.position.Play(m) // it is legal
		if child := b.node(next); !slices.Contains(n.children, child) {
			n.children = append(n.children, child)
			if err := b.cover(ctx, child, plies-1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) search(ctx context.Context, n *node) error {
	if _, known := b.book[n.key]; known {
		return nil
	}
	found, err := b.engine.Analyse(ctx, n.position, engine.Limits{Nodes: b.Nodes})
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	best := found.Lines[0]
	b.book[n.key] = engine.Line{Moves: best.Moves[:min(len(best.Moves), lineLength)], Value: estimate(best.Value.Chance)}
	if b.searches++; b.searches%saveEvery == 0 {
		return b.flush()
	}
	return nil
}

func (b *builder) chance(n *node) float64 {
	if n.children == nil {
		return b.book[n.key].Value.Chance
	}
	best := 0.0
	for _, child := range n.children {
		best = max(best, 1-b.chance(child))
	}
	return best
}

// likeliest returns the edge under n that is reached with the least cost: the chance
// that the moves give up on the way, and [plyCost] for each.
func (b *builder) likeliest(n *node) (edge *node, cost float64) {
	if n.children == nil {
		return n, 0
	}
	best, cost := b.chance(n), math.Inf(1)
	for _, child := range n.children {
		if step := plyCost + best - (1 - b.chance(child)); step < cost {
			if below, rest := b.likeliest(child); step+rest < cost {
				edge, cost = below, step+rest
			}
		}
	}
	return edge, cost
}

// settle gives each position within the edge the line of its best move.
func (b *builder) settle(n *node) {
	for _, child := range n.children {
		b.settle(child)
	}
	if n.children != nil {
		b.book[n.key] = b.book.lines(n.position)[0]
	}
}

func (b *builder) flush() error {
	file, err := b.book.encode()
	if err != nil {
		return err
	}
	return b.save(file, len(b.book))
}
