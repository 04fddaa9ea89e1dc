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

// Switch reads a field that is on or off, and usual if it is empty.
func Switch(field, sent string, usual bool) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(sent)) {
	case "":
		return usual, nil
	case "1", "true", "on":
		return true, nil
	case "0", "false", "off":
		return false, nil
	}
	return false, BadChoice(field, sent, "0", "1")
}
