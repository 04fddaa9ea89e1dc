package paste

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
)

// A survey tries a source in each variant and notation that it could be in.
type survey struct {
	*source
	choice    Choice
	inLetters bool
	readings  []Reading
	// nearest is the failure that tells most, of the attempts so far.
	nearest failure
}

// An attempt is the moves of a body, as the words of one notation.
type attempt struct {
	notation Notation
	tokens   []token
	inDigits bool
}

// A failure is why an attempt is no reading.
type failure struct {
	err      error
	notation Notation
	// fit is the share of the words that are written as the notation's, and plies
	// how many of them were legal.
	fit   float64
	plies int
}

// slipPlies is how many legal moves make a failure a slip, and not another game.
const slipPlies = 4

func (s *source) read(choice Choice) Game {
	err := s.takeTags()
	// Our records leave out the tag for Ultimate.
	presumed := choice.Variant
	if len(s.tags) > 0 && !s.namesColours() || choice.Notation != "" && choice.Notation != UTN && !nested(presumed.Start) {
		presumed = variant.Default()
	}
	for _, take := range []func() error{s.takeLink, s.takePosition} {
		if err == nil {
			err = take()
		}
	}
	if err != nil {
		return s.refuse(err, "")
	}
	v, named, err := s.variant(presumed)
	if err != nil {
		return s.refuse(err, "")
	}
	all := survey{source: s, choice: choice, inLetters: choice.Notation == letters || lettered(s.lines)}
	if all.try(v, true); !named {
		all.tryOthers(v)
	}
	if len(all.readings) == 0 {
		return s.refuse(all.nearest.err, all.nearest.notation)
	}
	return Game{Line: s.firstLine, Readings: all.readings}
}

// try reads the source in each notation of a variant. Bare digits say so little that
// they are taken for Ultimate only if it is expected.
func (s *survey) try(v variant.Variant, expected bool) {
	start, err := game.Replay(v, s.tags["position"], "")
	if err != nil {
		s.fail(failure{err: refusal.New("import-position", "cause", err)})
		return
	}
	b, err := newBody(s.lines, start, s.inLetters)
	if err != nil {
		s.fail(failure{err: err})
		return
	}
	for _, a := range s.attempts(b, expected) {
		r := newReader(start, a.notation)
		if s.tree != "" {
			if r.Cursor, err = study.Parse(start, s.tree); err != nil {
				s.fail(failure{err: err})
				return
			}
		}
		mainEnd := r.At
		r.At = r.Study.Root
		tokens := slices.Concat(a.tokens, s.comments)
		slices.SortStableFunc(tokens, func(a, b token) int { return a.from - b.from })
		failed, read := failure{err: r.readAll(tokens), notation: a.notation, fit: a.fit(start.Last()), plies: r.At.Ply}, r
		if failed.err != nil {
			read = nil
		}
		// No other notation can make that prose safe to pass over.
		if err := b.checkProse(a, read); err != nil {
			s.fail(failure{err: err, fit: 1, plies: game.MaxMoves})
			return
		}
		if s.tree != "" {
			r.line, r.At = r.At, mainEnd
		}
		if failed.err == nil {
			failed.err = s.accept(b, r)
		}
		if failed.err != nil {
			s.fail(failed)
		}
	}
}

func (s *survey) attempts(b *body, expected bool) (all []attempt) {
	if !nested(b.start.Last()) {
		return []attempt{{notation: UTN, tokens: splitRuns(b.tokens)}}
	}
	if s.form != "" && s.choice.Notation != "" {
		s.choice.Notation = "" // a link or a state has its own
	}
	switch n := s.choice.Notation; n {
	case openSpiel:
		return []attempt{{n, b.digits(true), true}}
	case codinGame:
		return []attempt{{n, paired(b.digits(true)), true}}
	}
	digits := b.digits(false)
	lone := slices.DeleteFunc(slices.Clone(digits), func(t token) bool { return !loneDigit(t) })
	// One pair alone could as well be two moves of Classic.
	pairs := expected && len(lone) >= 4 || s.choice.Notation == UTN && len(lone) > 0
	apart, even := spacing(s.masked, lone)
	for _, n := range Notations {
		switch {
		case s.choice.Notation != "" && n != s.choice.Notation:
		case n == UTN && pairs, n == codinGame && pairs && apart:
			all = append(all, attempt{n, paired(digits), true})
		case n == openSpiel && expected && len(lone) >= 3 && apart && even:
			all = append(all, attempt{n, digits, true})
		case n != codinGame && n != openSpiel && (n != letters || s.inLetters):
			all = append(all, attempt{notation: n, tokens: b.tokens})
		}
	}
	return all
}

func (a attempt) fit(p engine.Position) float64 {
	sample := a.tokens[:min(len(a.tokens), 200)]
	words := count(sample, func(t token) bool { return t.kind == word })
	return float64(count(sample, func(t token) bool { return t.kind == word && a.notation.fits(p, t.text) })) / float64(max(words, 1))
}

func (s *survey) fail(f failure) {
	if s.nearest.err == nil || cmp.Or(cmp.Compare(f.fit, s.nearest.fit), cmp.Compare(f.reach(), s.nearest.reach())) > 0 {
		s.nearest = f
	}
}

// reach is how far into the text the attempt came.
func (f failure) reach() int {
	if fault, placed := errors.AsType[*Fault](f.err); placed {
		return fault.To
	}
	return MaxBytes
}

// accept adds what a reader has read to the readings, unless they have it already.
func (s *survey) accept(b *body, r *reader) error {
	h := r.Study.History(r.At)
	// A record may have no moves, but then words in their place are not a title.
	if h.Len() == 0 && s.tags["position"] == "" && (len(s.tags) == 0 || len(b.titles) > 0 && s.form == "") {
		if bareLink.MatchString(s.masked) {
			return errLinkEmpty
		}
		return errNoGame
	}
	record, err := s.record(h, r)
	if err != nil {
		return err
	}
	r.Study.Conclude(r.At, record)
	reading := Reading{Study: r.Study, Notation: cmp.Or(s.form, r.notation), Swapped: r.swapped, line: r.line, ply: s.ply}
	switch {
	case s.form == "" && h.Len() == 0 && h.Setup() != "":
		reading.Notation = barePosition
	case r.choices > 0:
		reading.Notation = playOK
	}
	if !slices.ContainsFunc(s.readings, func(other Reading) bool { return other.Study.String() == r.Study.String() }) {
		reading.LeftOut = s.leaveOut(append(b.prose(), s.unusedTags()...))
		s.readings = append(s.readings, reading)
	}
	return nil
}

// record gives some moves the source's tags, and the result that all agree on.
func (s *survey) record(h game.History, r *reader) (game.Record, error) {
	if _, size, _ := strings.Cut(s.tags["gametype"], ","); h.Variant().ID == gomokuID {
		if err := checkSize(size); err != nil {
			return game.Record{}, err
		}
	}
	names := map[string]string{"x": "black", "o": "white"}
	claims := []engine.Outcome{parseResult(r.result.text), parseResult(plain(s.tags["result"]))}
	// PlayOK's tags and result are of the seats, whichever colour each ends up with.
	if r.swapped {
		names = map[string]string{"x": "white", "o": "black"}
		for i, claim := range claims {
			if winner, won := claim.Winner(); won {
				claims[i] = cmp.Or(h.Last().Outcome(), winner.Other().Wins())
			}
		}
	}
	record, err := study.Tagged(h, func(name string) string { return cmp.Or(s.tags[name], s.tags[names[name]]) }, claims...)
	if refusal.Code(err) == "import-result" && r.result.text != "" {
		err = faultAt(r.result.span, err)
	}
	return record, err
}
