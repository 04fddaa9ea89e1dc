// Package words is the catalogue of everything that a player reads or hears. A
// language is one file of whole sentences, with named placeholders and plurals.
package words

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"example.com/uttt/engine"
)

// A Language words messages. It is safe for concurrent use, and nil is English.
type Language struct {
	tag      language.Tag
	messages map[string]message
}

func (l *Language) orEnglish() *Language {
	if l == nil {
		return english
	}
	return l
}

// Tag returns the language's name for <html lang>.
func (l *Language) Tag() string { return l.orEnglish().tag.String() }

// Say returns the message with a key. args are names and values in turn, and the
// one named "count" chooses among plural forms. A value that is an
// [engine.Message] is worded too. What is missing shows between marks that
// tests look for, as in ‹missing key›.
func (l *Language) Say(key string, args ...any) string {
	l = l.orEnglish()
	parts := l.parts(key, args)
	if len(parts) == 1 {
		return parts[0].text
	}
	var text strings.Builder
	text.Grow(64)
	for _, p := range parts {
		text.WriteString(p.text)
		if p.name != "" {
			text.WriteString(l.fill(p, args))
		}
	}
	return text.String()
}

// parts returns the form of a message that suits the count among args.
func (l *Language) parts(key string, args []any) []part {
	m, found := l.messages[key]
	if !found {
		return []part{{text: missing(key)}}
	}
	if n, counted := lookUp(args, "count").(int); counted {
		if form, has := m[plural.Cardinal.MatchPlural(l.tag, max(n, -n, 0), 0, 0, 0, 0)]; has {
			return form
		}
	}
	return m[plural.Other]
}

// Tell words a message of the engine's, or one in the same form.
// Values from [engine.Quote] get the language's own quotation marks.
func (l *Language) Tell(m *engine.Message) string {
	args := slices.Clone(m.Args)
	for i, arg := range args {
		if text, _ := arg.(string); len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
			args[i] = l.Say("quoted", "text", text[1:len(text)-1])
		}
	}
	return l.Say("code."+m.Code, args...)
}

// Explain words a refusal as a sentence. An error that is not an
// [engine.Message] is not for players to read, and gets a general one.
func (l *Language) Explain(err error) string {
	m, ok := errors.AsType[*engine.Message](err)
	if !ok {
		m = &engine.Message{Code: "unavailable"}
	}
	return l.Say("refusal", "reason", m)
}

func (l *Language) fill(p part, args []any) (text string) {
	switch value := lookUp(args, p.name).(type) {
	case nil:
		return missing(p.name)
	case string:
		text = value
	case *engine.Message:
		text = l.Tell(value)
	default:
		text = fmt.Sprint(value)
	}
	if first, size := utf8.DecodeRuneInString(text); p.capital && size > 0 {
		text = string(unicode.ToTitle(first)) + text[size:]
	}
	return p.spaced(text)
}

func lookUp(args []any, name string) any {
	for i := 1; i < len(args); i += 2 {
		if given, _ := args[i-1].(string); given == name {
			return args[i]
		}
	}
	return nil
}

func missing(name string) string { return "‹missing " + name + "›" }

type contextKey struct{}

// With returns a context in which templates speak a language.
func With(ctx context.Context, l *Language) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// From returns the language that [With] put in a context, or else English.
func From(ctx context.Context) *Language {
	l, _ := ctx.Value(contextKey{}).(*Language)
	return l.orEnglish()
}
