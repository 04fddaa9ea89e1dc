package paste

import (
	"regexp"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/refusal"
)

var (
	errTooMany   = refusal.New("import-too-many", "most", maxGames)
	endsInResult = regexp.MustCompile(`\b(?:` + results + `)\W*$`)
	firstMove    = regexp.MustCompile(`^ *1[.)](?:[^.]|$)`)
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
	names, at := make([][]string, len(s.lines)), 0
	for _, t := range s.found {
		for s.lines[at].to < t.from {
			at++
		}
		names[at] = append(names[at], t.name)
	}
	return names
}

// repeatsTags reports whether any tag is given twice, as in two games that would pass for one.
func (s *source) repeatsTags() bool {
	names := map[string]bool{}
	for _, t := range s.found {
		names[t.name] = true
	}
	return len(names) < len(s.found)
}

// cutAtStarts cuts a text wherever a game seems to start: at tags that come again, and
// after moves at tags, a link, a first number, or a blank line that follows a result.
func cutAtStarts(s *source) []*source {
	tags, written := s.tagsByLine(), strings.Split(s.text, "\n")
	var starts []int
	// Of the game so far: its tags, the line after its last moves if it has any, and
	// whether they end in a result.
	seen, end, ended := map[string]bool{}, 0, false
	for i, l := range s.lines {
		isLink := link.MatchString(l.text)
		moves, tagged := isLink || holdsMoves(l), len(tags[i]) > 0
		if tagged && end > 0 && len(starts)+len(seen) == 0 && s.endsInTags() {
			return nil // each game's tags may stand below its moves
		}
		again := end == 0 && i > 0 && tags[i-1] == nil && repeats(tags[i:], seen)
		if again || end > 0 && (tagged || isLink || firstMove.MatchString(l.text) || moves && ended && end < i) {
			start := i
			for end > 0 && start > end && (isProse(s.lines[start-1].text) || strings.TrimSpace(written[start-1]) == "") {
				start-- // a title goes with the game below it
			}
			starts, seen, end = append(starts, start), map[string]bool{}, 0
		}
		for _, name := range tags[i] {
			seen[name] = true
		}
		if moves {
			end, ended = i+1, endsInResult.MatchString(l.text)
		}
	}
	return s.cut(starts)
}

// repeats reports whether the block of tags at the head of some lines has one that has been seen.
func repeats(lines [][]string, seen map[string]bool) bool {
	for ; len(lines) > 0 && lines[0] != nil; lines = lines[1:] {
		if slices.ContainsFunc(lines[0], func(name string) bool { return seen[name] }) {
			return true
		}
	}
	return false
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
