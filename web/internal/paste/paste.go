// Package paste reads a game as people paste, type or save it: our record, a
// position, a link, or bare moves in the notations of other sites.
//
// It would rather refuse than guess. Text that might hold a move is never
// passed over, because the rest of a game is often legal without it.
package paste

import (
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// MaxBytes is the size of the largest text that [Read] takes.
const MaxBytes = 64 << 10

// ErrTooLarge reports a text of more than [MaxBytes].
var ErrTooLarge = refusal.New("import-too-large")

var errNoGame = refusal.New("import-no-game")

// A source is a text taken apart.
type source struct {
	// tags are keyed by their lower-case names.
	tags map[string]string
	// lines hold what is left, under their numbers in the text. Where a link or
	// a position was taken out of one, a line end marks the gap.
	lines []string
}

// Read returns the game in a text of any encoding that [Decode] knows. Moves
// that do not name their variant are read as the chosen one or, failing that,
// as Ultimate. Every error is a refusal.
func Read(data []byte, chosen variant.Variant) (game.Record, error) {
	if len(data) > MaxBytes {
		return game.Record{}, ErrTooLarge
	}
	text := Decode(data)
	if strings.ContainsFunc(text, isBinary) {
		return game.Record{}, refusal.New("import-not-text")
	}
	s := source{tags: map[string]string{}}
	if err := s.takeTags(text); err != nil {
		return game.Record{}, err
	}
	if len(s.tags) > 0 {
		chosen = variant.Default() // a record leaves out the tag for Ultimate
	}
	if err := s.takeLink(); err != nil {
		return game.Record{}, err
	}
	if err := s.takePosition(); err != nil {
		return game.Record{}, err
	}
	v, named, err := s.variant(chosen)
	if err != nil {
		return game.Record{}, err
	}
	if _, nested := v.Start.(ultimate.Position); nested {
		s.pairDigits()
	}
	record, err := s.read(v)
	if err != nil && !named {
		if record, err := s.read(variant.Default()); err == nil {
			return record, nil
		}
	}
	return record, err
}

// variant returns the rules to read by, and whether the text settles them.
func (s *source) variant(chosen variant.Variant) (v variant.Variant, named bool, err error) {
	if name := strings.TrimSpace(s.tags["variant"]); name != "" {
		for _, v := range variant.All() {
			if strings.EqualFold(name, v.ID) || strings.EqualFold(name, v.Name) {
				return v, true, nil
			}
		}
		return v, true, refusal.New("import-variant", "text", engine.Quote(name, 40))
	}
	position := s.tags["position"]
	var fitting []variant.Variant
	for _, v := range variant.All() {
		if position != "" && strings.Count(position, "/") == strings.Count(v.Start.String(), "/") {
			if v.ID == chosen.ID {
				return v, true, nil
			}
			// Ultimate's positions are under the standard rule unless told otherwise.
			if p, nested := v.Start.(ultimate.Position); !nested || p.Rule() == ultimate.Standard {
				fitting = append(fitting, v)
			}
		}
	}
	switch len(fitting) {
	case 0:
		return chosen, position != "", nil
	case 1:
		return fitting[0], true, nil
	}
	return v, true, refusal.New("import-which-variant", "variant", fitting[0].ID)
}

func (s *source) read(v variant.Variant) (game.Record, error) {
	start, err := game.Replay(v, s.tags["position"], "")
	if err != nil {
		return game.Record{}, refusal.New("import-position", "cause", err)
	}
	tokens, err := moveTokens(s.lines, start)
	if err != nil {
		return game.Record{}, err
	}
	r := reader{history: start}
	if err := r.readAll(tokens); err != nil {
		return game.Record{}, err
	}
	// A record may have no moves, but then words in their place are not a title.
	if r.history.Len() == 0 && s.tags["position"] == "" && (len(s.tags) == 0 || slices.ContainsFunc(s.lines, isProse)) {
		return game.Record{}, errNoGame
	}
	result, err := agreedResult(r.history.Last().Outcome(), r.result, parseResult(plain(s.tags["result"])))
	return game.Record{History: r.history, Names: [2]string{s.tags["x"], s.tags["o"]}, Result: result}, err
}

// agreedResult returns the result that the board and the text agree on.
func agreedResult(claims ...engine.Outcome) (engine.Outcome, error) {
	result := engine.Ongoing
	for _, claim := range claims {
		if result == engine.Ongoing {
			result = claim
		} else if claim != engine.Ongoing && claim != result {
			return result, refusal.New("import-result", "given", claim, "result", result)
		}
	}
	return result, nil
}
