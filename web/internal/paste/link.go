package paste

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
)

var (
	link     = regexp.MustCompile(`(?i)<?[^\s<>"]*/[^\s<>"?]*\?([^\s<>"]*=[^\s<>"]*)`)
	bareLink = regexp.MustCompile(`(?i)\b(?:https?://|www\.)\S+`)
	action   = regexp.MustCompile(`(?i)^([xo])(\d{1,2})`)
)

// takeLink puts the moves that a link holds in its place. Whatever follows it
// stays, so a link that was broken over lines cannot lose its end unnoticed.
func (s *source) takeLink() error {
	seen := false
	for i, line := range s.lines {
		at := link.FindStringSubmatchIndex(line)
		if at == nil {
			s.lines[i] = bareLink.ReplaceAllString(line, "link")
			continue
		}
		if seen {
			return errors.New("the text holds more than one link: import one game at a time")
		}
		seen = true
		moves, err := s.takeQuery(line[at[2]:at[3]])
		if err != nil {
			return err
		}
		s.lines[i] = line[:at[0]] + "\n" + moves + "\n" + line[at[1]:]
	}
	return nil
}

func (s *source) takeQuery(raw string) (moves string, err error) {
	raw, _, _ = strings.Cut(strings.ToLower(raw), "#")
	if strings.HasSuffix(raw, "...") && !strings.Contains(raw, "position=") {
		return "", errors.New("the link has been cut short: copy the whole address")
	}
	query, err := url.ParseQuery(strings.NewReplacer("&amp;", "&", ";", "+").Replace(strings.TrimRight(raw, ".,)]'”")))
	if err != nil {
		return "", fmt.Errorf("the link is damaged: %w", err)
	}
	if !query.Has("moves") && !query.Has("actions") && !query.Has("position") {
		return "", errors.New("that link does not hold the moves, and links are never opened: paste the game's record instead")
	}
	if len(query["moves"])+len(query["actions"]) > 1 || len(query["position"]) > 1 {
		return "", errors.New("the link holds more than one game")
	}
	// A link without a variant is Ultimate, whichever game was chosen.
	if _, tagged := s.tags["variant"]; !tagged || query.Has("variant") {
		if err := s.set("variant", cmp.Or(query.Get("variant"), variant.Default().ID)); err != nil {
			return "", err
		}
	}
	if start := plain(query.Get("position")); start != "" {
		if err := s.set("position", start); err != nil {
			return "", err
		}
	}
	for _, name := range []string{"state", "board", "fen", "utn"} {
		if query.Has(name) {
			return "", fmt.Errorf("the link sets up a position in its %q part, which cannot be read here", name)
		}
	}
	if query.Has("actions") {
		return actionMoves(query.Get("actions"))
	}
	return plain(query.Get("moves")), nil
}

// actionMoves translates uttt.ai's "x40o38": a mark, then board×9+square from 0.
func actionMoves(text string) (string, error) {
	var moves []string
	for side := engine.First; text != ""; side = side.Other() {
		parts := action.FindStringSubmatch(text)
		if parts == nil {
			return "", fmt.Errorf("move %d, %.10q: the link needs x or o here, then a square from 0 to 80", len(moves)+1, text)
		}
		square, _ := strconv.Atoi(parts[2])
		switch {
		case square > 80:
			return "", fmt.Errorf("move %d, %q: the link's squares go from 0 to 80", len(moves)+1, parts[0])
		case !strings.EqualFold(parts[1], side.Mark().String()):
			return "", fmt.Errorf("move %d, %q: it is %v's turn", len(moves)+1, parts[0], side.Mark())
		}
		moves = append(moves, ultimate.Start().FormatMove(engine.Place(engine.Square(square), side.Mark())))
		text = text[len(parts[0]):]
	}
	return strings.Join(moves, " "), nil
}
