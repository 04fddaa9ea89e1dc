// Package variant is the table of games that can be played.
package variant

import (
	"slices"

	"example.com/uttt/engine"
)

// A Variant is one set of rules. A change of rules gets a new ID.
type Variant struct {
	ID   string
	Name string
	// Rule says in one line how the game is won.
	Rule string
	// Sides names the first and the second player.
	Sides [2]string
	Start engine.Position
	// ParsePosition reads what [engine.Position.String] writes. Its error says
	// why a position is unreadable or impossible.
	ParsePosition func(string) (engine.Position, error)
	NewEngine     func() engine.Engine
	// Ladder is set if the engine has a level on every rung. Any other plays [engine.Level.Nearest].
	Ladder bool
}

// All returns every variant in menu order.
func All() []Variant { return slices.Clone(table) }

// Default returns Ultimate.
func Default() Variant { return table[0] }

// Lookup returns the variant with the given ID.
func Lookup(id string) (Variant, error) {
	for _, v := range table {
		if v.ID == id {
			return v, nil
		}
	}
	return Variant{}, engine.NewMessage("unknown-variant", "unknown variant %s", "variant", engine.Quote(id, 40))
}
