package paste

import (
	"regexp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
)

const sgfValue = `\[((?:\\.|[^\\\]])*)\]`

var (
	sgfStart = regexp.MustCompile(`^ *\( *; *(?:[A-Z]{1,2} *\[|$)`)
	// sgfItem is a bracket, the start of a node, a property with its values, or anything else.
	sgfItem   = regexp.MustCompile(`(?s)[();]|([A-Z]+)\s*((?:` + sgfValue + `\s*)+)|\S`)
	sgfValues = regexp.MustCompile(`(?s)` + sgfValue)
	sgfEscape = regexp.MustCompile(`(?s)\\(.)`)
	// sgfFormalities say nothing of the game itself.
	sgfFormalities = []string{"FF", "CA", "AP", "ST"}
)

// A property is one of SGF's, or a bracket, which has no values.
type property struct {
	span
	name   string
	values []string
}

// readSGF reads the games of Gomoku in the Smart Game Format, from a line of a text on.
func readSGF(text string, firstLine int) ([]Game, error) {
	from := len(strings.Join(strings.SplitAfter(text, "\n")[:firstLine], ""))
	var games []Game
	var properties []property
	// outside is the text before the next game, and at the end what follows the last.
	outside, depth := span{0, from}, 0
	for _, at := range sgfItem.FindAllStringSubmatchIndex(text[from:], -1) {
		p := property{span: span{from + at[0], from + at[1]}, name: text[from+at[0] : from+at[1]]}
		if at[2] >= 0 {
			p.name = text[from+at[2] : from+at[3]]
			for _, value := range sgfValues.FindAllStringSubmatch(text[from+at[4]:from+at[5]], -1) {
				p.values = append(p.values, sgfEscape.ReplaceAllString(value[1], "$1"))
			}
		}
		switch {
		case depth == 0 && p.name != "(" && p.name != ")" && p.values == nil:
			outside.to = p.to
			continue
		case p.name == "(":
			depth++
		case p.name == ")":
			depth--
		case p.name != ";" && p.values == nil:
			depth = -1
		}
		if depth < 0 || depth == 0 && p.name != ")" {
			return nil, &Fault{refusal.New("import-sgf"), p.from, p.to, sgf}
		}
		if properties = append(properties, p); depth == 0 {
			if len(games) == maxGames {
				return nil, errTooMany
			}
			games = append(games, sgfGame(text, text[outside.from:outside.to], properties))
			properties, outside = nil, span{p.to, p.to}
		}
	}
	if depth > 0 || len(games) == 0 {
		return nil, &Fault{refusal.New("import-sgf"), len(text), len(text), sgf}
	}
	if last := games[len(games)-1]; last.Err == nil {
		last.Readings[0].LeftOut.add(func() string { return text[outside.from:outside.to] })
	}
	return games, nil
}

func sgfGame(text, title string, properties []property) Game {
	g := Game{Line: 1 + strings.Count(text[:properties[0].from], "\n")}
	r := sgfReader{tags: map[string]string{}}
	r.left.add(func() string { return title })
	at, err := r.readAll(text, properties)
	if err == nil {
		err = r.conclude()
	}
	if err != nil {
		g.Err = &Fault{err, at.from, at.to, sgf}
	} else {
		g.Readings = []Reading{{Study: r.Study, Notation: sgf, LeftOut: r.left}}
	}
	return g
}

type sgfReader struct {
	study.Cursor
	tags map[string]string
	left LeftOut
}

// readAll returns the place of its error.
func (r *sgfReader) readAll(text string, properties []property) (at span, err error) {
	firstMove := slices.IndexFunc(properties, func(p property) bool { return p.name == "B" || p.name == "W" })
	if firstMove < 0 {
		firstMove = len(properties)
	}
	if at, err = r.setUp(properties[:firstMove]); err != nil {
		return at, err
	}
	var forks []*study.Node
	for i, p := range properties {
		switch p.name {
		case "(":
			forks = append(forks, r.At)
		case ")":
			r.At, forks = forks[len(forks)-1], forks[:len(forks)-1]
		case "B", "W":
			err = r.move(p)
		case "C":
			err = r.Comment(strings.Join(p.values, " "))
		case "AB", "AW", "AE":
			if i > firstMove || p.name == "AE" {
				err = refusal.New("import-sgf-setup")
			}
		case "PB", "PW", "RE":
			if r.tags[p.name] = p.values[0]; p.name == "RE" && sgfResult(p.values[0]) == engine.Ongoing {
				r.left.add(func() string { return text[p.from:p.to] })
			}
		case ";", "GM", "SZ":
		default:
			if !slices.Contains(sgfFormalities, p.name) {
				r.left.add(func() string { return text[p.from:p.to] })
			}
		}
		if err != nil {
			return p.span, err
		}
	}
	return properties[0].span, nil
}

// setUp checks the game and its board, and places the stones that come before any move.
func (r *sgfReader) setUp(properties []property) (at span, err error) {
	rows, balance := []byte(known(gomokuID).Start.String()), 0
	for _, p := range properties {
		switch p.name {
		case "GM":
			if strings.TrimSpace(p.values[0]) != "4" {
				return p.span, refusal.New("import-variant", "text", engine.Quote("GM["+p.values[0]+"]", 20))
			}
		case "SZ":
			if err := checkSize(strings.Replace(strings.TrimSpace(p.values[0]), ":", "x", 1)); err != nil {
				return p.span, err
			}
		case "AB", "AW":
			at = p.span
			for _, value := range p.values {
				square, mark := int(sgfStone(value, engine.X).To), byte('x')
				if balance++; p.name == "AW" {
					mark, balance = 'o', balance-2
				}
				if square >= 15*15 {
					return at, refusal.New("import-sgf-setup")
				}
				rows[square+square/15] = mark
			}
		}
	}
	if balance > 0 {
		rows[len(rows)-1] = 'o'
	}
	start, err := game.Replay(known(gomokuID), string(rows), "")
	if err != nil {
		return at, refusal.New("import-position", "cause", err)
	}
	r.Cursor = study.Begin(start)
	return at, nil
}

// sgfStone reads a column and a row as letters, from the top left.
func sgfStone(value string, mark engine.Mark) engine.Move {
	if len(value) != 2 {
		return stone(-1, -1, mark)
	}
	return stone(int(value[0])-'a', int(value[1])-'a', mark)
}

func (r *sgfReader) move(p property) error {
	mark := engine.X
	if p.name == "W" {
		mark = engine.O
	}
	value := strings.Join(p.values, "][")
	if err := r.Play(sgfStone(value, mark)); err != nil {
		return badMove(r.At.Ply+1, engine.Quote(p.name+"["+value+"]", 20), err)
	}
	return nil
}

func sgfResult(text string) engine.Outcome {
	winner, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "+")
	return map[string]engine.Outcome{"b": engine.FirstWins, "w": engine.SecondWins, "0": engine.Draw, "draw": engine.Draw}[winner]
}

func (r *sgfReader) conclude() error {
	_, how, _ := strings.Cut(strings.ToLower(r.tags["RE"]), "+")
	tags := map[string]string{"x": r.tags["PB"], "o": r.tags["PW"]}
	if how != "" {
		tags["termination"] = map[byte]string{'r': string(game.Resignation), 't': "time", 'f': "forfeit"}[how[0]]
	}
	last := r.Study.MainEnd()
	record, err := study.Tagged(r.Study.History(last), func(name string) string { return tags[name] }, sgfResult(r.tags["RE"]))
	r.Study.Conclude(last, record)
	return err
}
