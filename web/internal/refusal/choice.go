package refusal

import (
	"strings"

	"example.com/uttt/engine"
)

// BadChoice refuses what was sent for a field that takes one of a few values.
func BadChoice[T ~string](field, sent string, choices ...T) error {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return New("bad-choice", "field", field, "value", engine.Quote(sent, 20), "choices", strings.Join(names, ", "))
}
