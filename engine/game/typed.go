package game

import (
	"regexp"
	"strings"

	"example.com/uttt/engine"
)

var typedMove = regexp.MustCompile(`^([a-z0-9])[\s\p{Zs}\p{Pd}−]*([a-z]|[0-9]+)$`)

// ParseMove reads one move as a person types it: in any letter case, and with
// any dash, a space or nothing between its two parts.
func ParseMove(p engine.Position, text string) (engine.Move, error) {
	m, err := p.ParseMove(text)
	if err == nil {
		return m, nil
	}
	if parts := typedMove.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); parts != nil {
		for _, joint := range []string{"-", ""} {
			if m, err := p.ParseMove(parts[1] + joint + parts[2]); err == nil {
				return m, nil
			}
		}
	}
	return engine.Move{}, err
}
