package paste

import (
	"regexp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/refusal"
)

var (
	errTooMany = refusal.New("import-too-many", "most", maxGames)
	firstMove  = regexp.MustCompile(`^ *1[.)](?:[^.]|$)`)
)

// cut returns the parts of a source that start at some of its lines, and at the first.
func (s *source) cut(starts []int) (parts []*source) {
	lines := strings.SplitAfter(s.text, "\n")
	from := 0
	for _, to := range append(starts, len(lines)) {
		for from < to-1 && strings.TrimSpace(lines[from]) == "" {
			from++
		}
		if from < to && len(parts) <= maxGames {
			parts = append(parts, newSource(strings.Join(lines[from:to], ""), from+1))
		}
		from = to
	}
	return parts
}

// tagsByLine returns the names of the tags that start on each line.
func (s *source) tagsByLine() [][]string {
	names, at := make([][]string, len(s.lines)+1), 0
	for _, t := range s.found {
		for s.lines[at].to < t.from {
			at++
		}
		names[at] = append(names[at], t.name)
	}
	return names
}

// cutAtStarts cuts a text wherever a game seems to start: at tags, a link or a first
// number that comes after moves, and at a blank line after a result. It is certain if
// tags come again.
func cutAtStarts(s *source) (parts []*source, certain bool) {
	tags, written := s.tagsByLine(), strings.Split(s.text, "\n")
	var starts []int
	var seen map[string]bool
	// end is the line after the last moves of this game, or 0 if it has none yet.
	end, ended := 0, false
	for i, l := range s.lines {
		isLink := link.MatchString(l.text)
		moves, repeated := isLink || holdsMoves(l), false
		if len(tags[i]) > 0 && (i == 0 || len(tags[i-1]) == 0 || end == i) {
			for at := i; len(tags[at]) > 0 && !repeated && (at == i || !holdsMoves(s.lines[at-1])); at++ {
				repeated = slices.ContainsFunc(tags[at], func(name string) bool { return seen[name] })
			}
			if end > 0 && len(starts) == 0 && len(seen) == 0 && s.endsInTags() {
				return nil, false // these tags may be those of the moves above
			}
		}
		if repeated || end > 0 && (len(tags[i]) > 0 || isLink || firstMove.MatchString(l.text) || moves && ended && end < i) {
			start := i
			for end > 0 && start > end && (isProse(s.lines[start-1].text) || strings.TrimSpace(written[start-1]) == "") {
				start-- // a title goes with the game below it
			}
			starts, certain, seen, end = append(starts, start), certain || repeated, nil, 0
		}
		if seen == nil {
			seen = map[string]bool{}
		}
		for _, name := range tags[i] {
			seen[name] = true
		}
		if moves {
			tokens := l.tokens()
			end, ended = i+1, len(tokens) > 0 && tokens[len(tokens)-1].kind == result
		}
	}
	return s.cut(starts), certain
}

func (s *source) endsInTags() bool {
	return strings.TrimSpace(s.masked[s.found[len(s.found)-1].to:]) == ""
}

// readFinished reads a game from each paragraph, or else from each line. That could as
// well be one game with a slip in it, so it returns nil unless all have ended.
func readFinished(s *source, read func(*source) Game) []Game {
	var paragraphs, lines []int
	end := 0
	for i, l := range s.lines {
		if !holdsMoves(l) {
			continue
		}
		if end > 0 {
			if lines = append(lines, end); end < i {
				paragraphs = append(paragraphs, end)
			}
		}
		end = i + 1
	}
	for _, starts := range [][]int{paragraphs, lines} {
		if len(starts) == 0 || len(starts) >= maxGames {
			continue
		}
		var games []Game
		for _, part := range s.cut(starts) {
			g := read(part)
			if g.Err != nil || g.Readings[0].Study.Record().Result == engine.Ongoing {
				games = nil
				break
			}
			games = append(games, g)
		}
		if games != nil {
			return games
		}
	}
	return nil
}
