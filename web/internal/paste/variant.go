package paste

import (
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

// Which game a text is of.

// variant returns the rules to read by, and whether the text settles them.
func (s *source) variant(presumed variant.Variant) (v variant.Variant, named bool, err error) {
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
			if v.ID == presumed.ID {
				return v, true, nil
			}
			// Ultimate's positions are under the standard rule unless told otherwise.
			if !nested(v.Start) || v.ID == variant.Default().ID {
				fitting = append(fitting, v)
			}
		}
	}
	switch len(fitting) {
	case 0:
		return presumed, position != "", nil
	case 1:
		return fitting[0], true, nil
	}
	return v, true, refusal.New("import-which-variant", "variant", fitting[0].ID)
}

// tryOthers follows the presumed variant with those that the text may be in after all.
func (s *survey) tryOthers(presumed variant.Variant) {
	if s.choice.Notation != "" && s.choice.Notation != UTN {
		return
	}
	if s.choice.Variant.ID != presumed.ID {
		s.try(s.choice.Variant, true)
	}
	if len(s.readings) == 0 && !nested(presumed.Start) {
		s.try(variant.Default(), false)
	}
	// Nearly any moves are legal in Gomoku, so that alone is no sign of it.
	if s.namesColours() || len(s.readings) == 0 && s.nearest.plies < slipPlies && s.looksLikeGomoku() {
		s.try(known(gomokuID), false)
	}
	if len(s.readings) > 0 && s.readings[0].Notation == openSpiel {
		s.try(known("classic"), false)
	}
}

func known(id string) variant.Variant {
	v, _ := variant.Lookup(id) // the callers name those of the table
	return v
}

func nested(p engine.Position) bool {
	_, is := p.(ultimate.Position)
	return is
}
