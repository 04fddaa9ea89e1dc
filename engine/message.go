package engine

import "fmt"

// A Message is something to tell a player, as a code with values, so that a
// program can act on it or word it in any language. Every error of these packages
// that a player's input can cause is a *Message.
type Message struct {
	// Code stays the same in later releases.
	Code string
	// Args are names and values in turn. A value that has words of its own, such
	// as a place or a cause, is another *Message.
	Args []any

	english string
}

// NewMessage returns a message whose English is a format for [fmt.Sprintf], which
// is given the values of args in order.
func NewMessage(code, english string, args ...any) *Message {
	return &Message{Code: code, Args: args, english: english}
}

// Error returns the message in English, or its code and values if it has none.
func (m *Message) Error() string {
	if m.english == "" {
		return fmt.Sprint(append([]any{m.Code}, m.Args...))
	}
	values := make([]any, 0, len(m.Args)/2)
	for i := 1; i < len(m.Args); i += 2 {
		values = append(values, m.Args[i])
	}
	return fmt.Sprintf(m.english, values...)
}

// Value returns the value with a name, or nil.
func (m *Message) Value(name string) any {
	for i := 1; i < len(m.Args); i += 2 {
		if m.Args[i-1] == name {
			return m.Args[i]
		}
	}
	return nil
}

// Unwrap returns the value named "cause", if it is an error.
func (m *Message) Unwrap() error {
	cause, _ := m.Value("cause").(error)
	return cause
}

// Quote returns the start of what a player typed, in quotation marks, to be a
// message's value.
func Quote(typed string, most int) string { return fmt.Sprintf("%.*q", most, typed) }
