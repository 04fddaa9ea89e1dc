package words

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// A message has the form [plural.Other], and more if it depends on a count.
type message map[plural.Form][]part

// A part is text and the placeholder that follows it. The last part has none.
type part struct {
	text, name string
	// capital is set by writing the placeholder with one, as in {Board}.
	capital bool
	// before and after are spaces round the placeholder that a Chinese value goes without.
	before, after string
}

var forms = map[string]plural.Form{
	"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few, "many": plural.Many, "other": plural.Other,
}

var placeholder = regexp.MustCompile(`\{([A-Za-z][a-z]*)\}`)

// Parse reads a catalogue, which has the form and the keys of en.toml.
func Parse(tag language.Tag, catalogue string) (*Language, error) {
	var table map[string]any
	if _, err := toml.Decode(catalogue, &table); err != nil {
		return nil, fmt.Errorf("the catalogue for %v: %w", tag, err)
	}
	l := &Language{tag: tag, messages: map[string]message{}}
	return l, l.add("", table)
}

// add takes in a table, whose messages' keys start with prefix. A table within it
// that has the key "other" is the plural forms of one message.
func (l *Language) add(prefix string, table map[string]any) error {
	for name, value := range table {
		entry, isTable := value.(map[string]any)
		if !isTable {
			entry = map[string]any{"other": value}
		}
		var err error
		if entry["other"] == nil {
			err = l.add(prefix+name+".", entry)
		} else {
			err = l.addMessage(prefix+name, entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *Language) addMessage(key string, texts map[string]any) error {
	m := message{}
	for name, value := range texts {
		form, isForm := forms[name]
		text, isText := value.(string)
		if !isForm || !isText {
			return fmt.Errorf("the catalogue for %v: %s must be a text, or a text for each plural form", l.tag, key)
		}
		m[form] = split(text)
	}
	l.messages[key] = m
	return nil
}

func split(text string) (parts []part) {
	from := 0
	for _, at := range placeholder.FindAllStringIndex(text, -1) {
		written := text[at[0]+1 : at[1]-1]
		name := strings.ToLower(written)
		parts, from = append(parts, part{text: text[from:at[0]], name: name, capital: name != written}), at[1]
	}
	parts = append(parts, part{text: text[from:]})
	liftSpaces(parts)
	return parts
}
