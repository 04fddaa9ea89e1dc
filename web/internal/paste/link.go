package paste

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
)

var (
	link     = regexp.MustCompile(`(?i)<?[^\s<>"]*/[^\s<>"?]*\?([^\s<>"]*=[^\s<>"]*)`)
	bareLink = regexp.MustCompile(`(?i)\b(?:https?://|www\.)\S+`)

	errLinkEmpty = refusal.New("import-link-empty")
)

// takeLink puts the moves that a link holds in its place. Whatever follows it
// stays, so a link that was broken over lines cannot lose its end unnoticed.
func (s *source) takeLink() error {
	var lines []line
	for _, l := range s.lines {
		at := link.FindStringSubmatchIndex(l.text)
		if at == nil {
			l.text = bareLink.ReplaceAllStringFunc(l.text, func(address string) string { return "link" + blank(address[len("link"):]) })
			lines = append(lines, l)
			continue
		}
		moves := l.slice(at[0], at[1])
		if s.form != "" {
			return faultAt(moves.span, refusal.New("import-two-links"))
		}
		query, err := parseQuery(l.text[at[2]:at[3]])
		if err != nil {
			return faultAt(moves.span, err)
		}
		if err := s.takeQuery(query, &moves); err != nil {
			return err
		}
		lines = append(lines, l.slice(0, at[0]), moves, l.slice(at[1], len(l.text)))
	}
	s.lines = lines
	return nil
}

// parseQuery returns a query with its names in lower case, if it holds one game.
func parseQuery(raw string) (url.Values, error) {
	raw, _, _ = strings.Cut(raw, "#")
	if strings.HasSuffix(raw, "...") && !strings.Contains(strings.ToLower(raw), "position=") {
		return nil, refusal.New("import-link-cut")
	}
	written, err := url.ParseQuery(strings.NewReplacer("&amp;", "&", "&AMP;", "&", ";", "+").Replace(strings.TrimRight(raw, ".,)]'”")))
	if err != nil {
		return nil, refusal.New("import-link-damaged", "detail", err.Error())
	}
	query := url.Values{}
	for name, values := range written {
		name = strings.ToLower(name)
		query[name] = append(query[name], values...)
	}
	moves, starts := len(query["moves"])+len(query["actions"]), len(query["position"])+len(query["state"])
	switch {
	case moves+starts == 0 && !query.Has("game") || query.Has("study"):
		return nil, errLinkEmpty
	case moves > 1 || starts > 1:
		return nil, refusal.New("import-link-two-games")
	case query.Has("state") && query.Has("actions"): // uttt.ai's actions start from the empty board
		return nil, refusal.New("import-link-position", "part", "state")
	}
	for _, name := range []string{"board", "fen", "utn"} {
		if query.Has(name) {
			return nil, refusal.New("import-link-position", "part", name)
		}
	}
	return query, nil
}

// takeQuery takes a link's tags, and gives its line the moves.
func (s *source) takeQuery(query url.Values, l *line) (err error) {
	s.form, s.tree, l.text, l.translated = ourLink, query.Get("game"), plain(query.Get("moves")), true
	s.ply = query.Get("ply")
	start := plain(query.Get("position"))
	switch {
	case query.Has("actions"):
		s.form = utttAI
		l.text, err = actionMoves(query.Get("actions"))
	case query.Has("state"):
		s.form = utttAI
		start, err = statePosition(query.Get("state"))
	}
	if err != nil {
		return faultAt(l.span, err)
	}
	query.Set("position", start)
	// A link without a variant is Ultimate, whichever game was chosen.
	if _, tagged := s.tags["variant"]; !tagged || query.Has("variant") {
		query.Set("variant", cmp.Or(strings.ToLower(query.Get("variant")), variant.Default().ID))
	}
	for _, name := range []string{"variant", "position", "x", "o", "result", "termination", "timecontrol"} {
		if value := query.Get(name); value != "" && err == nil {
			err = s.set(name, value, l.span)
		}
	}
	return err
}
