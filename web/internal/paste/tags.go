package paste

import (
	"cmp"
	"regexp"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/refusal"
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
		return refusal.New("import-tag-twice", "tag", engine.Quote(name, 20))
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
			return refusal.New("import-broken-tag", "line", i+1, "text", engine.Quote(strings.TrimSpace(line), 40))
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
			return refusal.New("import-late-position", "line", i+1)
		}
		s.lines[i] = line[:at[0]] + "\n" + rest
		if err := s.set("position", text); err != nil {
			return err
		}
	}
	return nil
}
