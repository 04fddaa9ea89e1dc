package paste

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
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
			return refusal.New("import-two-links")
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
		return "", refusal.New("import-link-cut")
	}
	query, err := url.ParseQuery(strings.NewReplacer("&amp;", "&", ";", "+").Replace(strings.TrimRight(raw, ".,)]'”")))
	if err != nil {
		return "", refusal.New("import-link-damaged", "detail", err.Error())
	}
	if !query.Has("moves") && !query.Has("actions") && !query.Has("position") {
		return "", refusal.New("import-link-empty")
	}
	if len(query["moves"])+len(query["actions"]) > 1 || len(query["position"]) > 1 {
		return "", refusal.New("import-link-two-games")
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
			return "", refusal.New("import-link-position", "part", name)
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
			return "", badMove(len(moves)+1, engine.Quote(text, 10), refusal.New("import-link-action"))
		}
		square, _ := strconv.Atoi(parts[2])
		switch {
		case square > 80:
			return "", badMove(len(moves)+1, strconv.Quote(parts[0]), refusal.New("import-link-square"))
		case !strings.EqualFold(parts[1], side.Mark().String()):
			return "", badMove(len(moves)+1, strconv.Quote(parts[0]), refusal.New("wrong-mark", "mark", side.Mark()))
		}
		moves = append(moves, ultimate.Start().FormatMove(engine.Place(engine.Square(square), side.Mark())))
		text = text[len(parts[0]):]
	}
	return strings.Join(moves, " "), nil
}
