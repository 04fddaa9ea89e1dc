package paste

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	tag = regexp.MustCompile(`(?i)\[[\s\p{Zs}]*(?:([a-z]\w*)[\s\p{Zs}]*(?:"((?:\\.|[^"\\\n])*)"|[“”„'‘’](.*?)[“”'‘’])` +
		`|(variant|position) +([^"\[\]\n]+))[\s\p{Zs}]*\]`)
	// strayTag finds a tag that changes the game and could not be read.
	strayTag    = regexp.MustCompile(`(?i)\[\W*(variant|position)\b|\b(variant|position) *["“]`)
	variantLine = regexp.MustCompile(`(?i)^\W*variant *[:=] *(.*?) *$`)
	escape      = regexp.MustCompile(`\\(["\\])`)
	comment     = regexp.MustCompile(`\{[^{}]*\}`)
	position    = regexp.MustCompile(`(?i)[xo.]{3,}(?:/[^\s/]*){2,}(?: +(?:[xo]|first|second)\b)?`)
	required    = regexp.MustCompile(`^ +(?:-|\d+)(?:$|[\s"'”,;.])`)
)

func (s *source) set(name, value string) error {
	if earlier, ok := s.tags[name]; ok && earlier != value {
		return fmt.Errorf("the text gives %.20q twice, so it may hold more than one game: import one at a time", name)
	}
	s.tags[name] = value
	return nil
}

// takeTags reads the tags, drops comments in braces and keeps the rest as lines.
func (s *source) takeTags(text string) error {
	for _, parts := range tag.FindAllStringSubmatch(text, -1) {
		name := strings.ToLower(cmp.Or(parts[1], parts[4]))
		value := cmp.Or(escape.ReplaceAllString(parts[2], "$1"), parts[3], parts[5])
		if name == "position" || name != "x" && name != "o" && position.MatchString(plain(value)) {
			name, value = "position", plain(value)
		}
		if err := s.set(name, value); err != nil {
			return err
		}
	}
	blank := func(found string) string { return " " + strings.Repeat("\n", strings.Count(found, "\n")) }
	text = comment.ReplaceAllStringFunc(plain(tag.ReplaceAllStringFunc(text, blank)), blank)
	s.lines = strings.Split(text, "\n")
	for i, line := range s.lines {
		if strayTag.MatchString(line) {
			return fmt.Errorf(`line %d, %.40q, is not a whole tag: write it as in [Variant "classic"]`, i+1, strings.TrimSpace(line))
		}
		if parts := variantLine.FindStringSubmatch(line); parts != nil {
			s.lines[i] = ""
			if err := s.set("variant", parts[1]); err != nil {
				return err
			}
		}
	}
	return nil
}

// takePosition reads a position that stands outside a tag.
func (s *source) takePosition() error {
	for i, line := range s.lines {
		at := position.FindStringIndex(line)
		if at == nil {
			continue
		}
		text, rest := line[at[0]:at[1]], line[at[1]:]
		if strings.Count(text, "/") == 8 { // only Ultimate has a third part
			board := required.FindString(rest)
			text, rest = text+strings.TrimRight(board, ` "'”,;.`), rest[len(board):]
		}
		if firstMoveLine(s.lines[:i]) >= 0 {
			return fmt.Errorf("line %d is a position that comes after moves: give the moves alone, or the position that they start from first", i+1)
		}
		s.lines[i] = line[:at[0]] + "\n" + rest
		if err := s.set("position", text); err != nil {
			return err
		}
	}
	return nil
}
