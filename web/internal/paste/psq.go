package paste

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
)

var (
	psqHeader = regexp.MustCompile(`(?i)^ *piskvorky +(\d+x\d+)`)
	// psqMove is a column and a row from 1 at the top left, then milliseconds.
	psqMove = regexp.MustCompile(`^ *(\d{1,3}) *[,;] *(\d{1,3})(?: *[,;] *\d+)? *$`)
	// psqSlip starts as a move does. The last line, such as "1,Freestyle15_1", does not.
	psqSlip = regexp.MustCompile(`^ *\d(?:\d* *[,;.] *\d|.*,.*,)`)
)

// cutPSQ cuts Gomocup's files apart, where several have been joined.
func cutPSQ(s *source) []*source {
	var headers []int
	for i, l := range s.lines {
		if psqHeader.MatchString(l.text) {
			headers = append(headers, i)
		}
	}
	return s.cut(headers[1:])
}

// readPSQ leaves out the engines' names after the moves, whose order does not show who was X.
func (s *source) readPSQ() Game {
	header := s.lineOf(psqHeader)
	if header < 0 {
		return s.refuse(errNoGame, psq)
	}
	if err := checkSize(strings.ToLower(psqHeader.FindStringSubmatch(s.lines[header].text)[1])); err != nil {
		return s.refuse(faultAt(s.lines[header].span, err), psq)
	}
	start, _ := game.Replay(known(gomokuID), "", "") // it has no moves to refuse
	c, ended := study.Begin(start), false
	var left []span
	for _, t := range s.found {
		left = append(left, t.span)
	}
	for _, t := range s.comments {
		left = append(left, t.span)
	}
	for i, l := range s.lines {
		var err error
		text := strings.TrimSpace(l.text)
		switch parts := psqMove.FindStringSubmatch(text); {
		case i == header || text == "":
		case parts != nil && i > header && !ended:
			column, _ := strconv.Atoi(parts[1])
			row, _ := strconv.Atoi(parts[2])
			if err = c.Play(stone(column-1, row-1, c.At.Position.Turn().Mark())); err != nil {
				err = badMove(c.At.Ply+1, engine.Quote(text, 20), err)
			}
		case psqSlip.MatchString(text):
			err = refusal.New("import-psq-line", "line", l.number, "text", engine.Quote(text, 20))
		case text == "-1":
			ended = true
		default:
			left, ended = append(left, l.span), i > header
		}
		if err != nil {
			return s.refuse(faultAt(l.span, err), psq)
		}
	}
	return Game{Line: s.firstLine, Readings: []Reading{{Study: c.Study, Notation: psq, LeftOut: s.leaveOut(left)}}}
}
