package paste

import (
	"regexp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/refusal"
)

var (
	// strayTag finds a tag that changes the game and could not be read.
	strayTag    = regexp.MustCompile(`(?i)\[\W*(variant|position)\b|\b(variant|position) *["“]`)
	variantLine = regexp.MustCompile(`(?i)^\W*variant *[:=] *(.*?) *$`)
	position    = regexp.MustCompile(`(?i)[xo.]{3,}(?:/[^\s/]*){2,}(?: +(?:[xo]|first|second)\b)?`)
	required    = regexp.MustCompile(`^ +(?:-|\d+)(?:$|[\s"'”,;.])`)

	// textTags are kept as they are written. In Gomoku, Black is X.
	textTags = []string{"x", "o", "black", "white", "termination", "timecontrol"}
)

func (s *source) set(name, value string, at span) error {
	if earlier, ok := s.tags[name]; ok && earlier != value {
		return faultAt(at, refusal.New("import-tag-twice", "tag", engine.Quote(name, 20)))
	}
	s.tags[name] = value
	return nil
}

// takeTags reads the tags, and a line that names the variant.
func (s *source) takeTags() error {
	for i := range s.found {
		t := &s.found[i]
		if t.name == "position" || !slices.Contains(textTags, t.name) && position.MatchString(plain(t.value)) {
			t.name, t.value = "position", plain(t.value)
		}
		if err := s.set(t.name, t.value, t.span); err != nil {
			return err
		}
	}
	for i, l := range s.lines {
		if strayTag.MatchString(l.text) {
			return faultAt(l.span, refusal.New("import-broken-tag", "line", l.number, "text", engine.Quote(strings.TrimSpace(l.text), 40)))
		}
		if parts := variantLine.FindStringSubmatch(l.text); parts != nil {
			s.lines[i].text = ""
			if err := s.set("variant", parts[1], l.span); err != nil {
				return err
			}
		}
	}
	return nil
}

// unusedTags returns those that say something which a record does not keep.
func (s *source) unusedTags() (unused []span) {
	for _, t := range s.found {
		kept := slices.Contains(textTags, t.name) || t.name == "variant" || t.name == "position"
		switch t.name {
		case "result":
			kept = parseResult(plain(t.value)) != engine.Ongoing
		case "black":
			kept = s.tags["x"] == ""
		case "white":
			kept = s.tags["o"] == ""
		}
		if !kept && strings.Trim(t.value, "?*-. ") != "" {
			unused = append(unused, t.span)
		}
	}
	return unused
}

// takePosition reads a position that stands outside a tag, in UTN or as uttt.ai's digits.
func (s *source) takePosition() error {
	var lines []line
	for _, l := range s.lines {
		text, at, err := s.findPosition(l)
		switch {
		case err != nil:
			return faultAt(l.slice(at.from, at.to).span, err)
		case text == "":
			lines = append(lines, l)
			continue
		case s.tags["position"] == "" && slices.ContainsFunc(lines, holdsMoves):
			return faultAt(l.span, refusal.New("import-late-position", "line", l.number))
		}
		if err := s.set("position", text, l.span); err != nil {
			return err
		}
		if before := l.slice(0, at.from); !positionLabel.MatchString(before.text) {
			lines = append(lines, before)
		}
		lines = append(lines, l.slice(at.to, len(l.text)))
	}
	s.lines = lines
	return nil
}

var positionLabel = regexp.MustCompile(`(?i)^\W*(?:position|state|utn)\W*$`)

func (s *source) findPosition(l line) (text string, at span, err error) {
	if l.translated {
		return "", at, nil
	}
	if found := bareState.FindStringIndex(l.text); found != nil {
		text, err = statePosition(l.text[found[0]:found[1]])
		s.form = utttAI
		return text, span{found[0], found[1]}, err
	}
	found := position.FindStringIndex(l.text)
	if found == nil {
		return "", at, nil
	}
	text, at = l.text[found[0]:found[1]], span{found[0], found[1]}
	if strings.Count(text, "/") == 8 { // only Ultimate has a third part
		board := required.FindString(l.text[at.to:])
		text, at.to = text+strings.TrimRight(board, ` "'”,;.`), at.to+len(board)
	}
	return text, at, nil
}
