package variant

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

var table = []Variant{
	{
		ID:    "ultimate",
		Name:  "Ultimate",
		Rule:  "Win three small boards in a row. Your square picks your opponent's board.",
		Sides: [2]string{"X", "O"},
		Start: ultimate.Start(),
		ParsePosition: func(text string) (engine.Position, error) {
			p, err := ultimate.ParsePosition(text)
			if err != nil {
				return nil, err
			}
			return p, nil
		},
		NewEngine: ultimate.NewEngine,
	},
}
