package lab

import (
	"errors"
	"flag"

	"example.com/uttt/engine/internal/bitboard"
	"example.com/uttt/engine/variant"
)

// The kinds of flag that several commands have.

func variantFlag(flags *flag.FlagSet, v *variant.Variant) {
	*v = variant.Default()
	flags.Func("variant", "the `ID` of the game (default "+v.ID+")", func(id string) (err error) {
		*v, err = variant.Lookup(id)
		return err
	})
}

// ruleFlag declares -variant for a command that serves Ultimate alone.
func ruleFlag(flags *flag.FlagSet, rule *bitboard.Rule) {
	rules := map[string]bitboard.Rule{"ultimate": bitboard.Standard, "ultimate-count": bitboard.MostBoards}
	flags.Func("variant", "the `ID` of the game: ultimate, the default, or ultimate-count", func(id string) error {
		var known bool
		if *rule, known = rules[id]; !known {
			return errors.New("choose ultimate or ultimate-count")
		}
		return nil
	})
}
