package symmetry

import (
	"cmp"
	"context"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
)

// Analyse is [engine.Analyser.Analyse] with the same answer, turned to match, for
// every image of a position, and one value for moves that are images of each other.
// Such moves count as one towards limits.Lines, and their lines follow each other.
func Analyse(ctx context.Context, a engine.Analyser, v variant.Variant, p engine.Position, limits engine.Limits) (engine.Analysis, error) {
	// Once pieces move, a repetition can tell two mirror images apart.
	if moves := p.Moves(); len(moves) == 0 || moves[0].From != engine.NoSquare {
		return a.Analyse(ctx, p, limits)
	}
	class := Of(p)
	representative, err := v.ParsePosition(class.Key)
	if err != nil {
		return engine.Analysis{}, err
	}
	wanted := min(max(limits.Lines, 1), len(p.Moves()))
	limits.Lines = (wanted-1)*len(class.turns) + 1 // the fewest that must hold so many different ones
	found, err := a.Analyse(ctx, representative, limits)
	if err != nil {
		return found, err
	}
	lines := distinct(Of(representative), found.Lines)
	found.Lines = nil
	for _, line := range lines[:min(wanted, len(lines))] {
		found.Lines = append(found.Lines, class.FromLine(line)...)
	}
	return found, nil
}

// distinct keeps one line of those whose first moves are images of each other: the
// first that is proven, or else the first.
func distinct(class Class, lines []engine.Line) (kept []engine.Line) {
	index := map[engine.Move]int{}
	for _, line := range lines {
		m := class.To(line.Moves[0])
		if i, seen := index[m]; !seen {
			index[m], kept = len(kept), append(kept, line)
		} else if line.Value.Proven && !kept[i].Value.Proven {
			kept[i] = line
		}
	}
	slices.SortStableFunc(kept, func(a, b engine.Line) int { return cmp.Compare(b.Value.Chance, a.Value.Chance) })
	return kept
}
