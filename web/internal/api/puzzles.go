package api

import (
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/coach"
)

func (d *Door) routePuzzles() {
	const tag = "Puzzles"
	add(d, operation{route: "GET /puzzles/next", id: "nextPuzzle", tag: tag, summary: "Get an untried puzzle near your rating"}, d.nextPuzzle)
	add(d, operation{route: "GET /puzzles/{id}", id: "getPuzzle", tag: tag, summary: "Get a puzzle", more: "The ID daily is today's."}, d.getPuzzle)
	add(d, operation{
		route: "POST /puzzles/{id}/moves", id: "tryPuzzle", tag: tag, access: playing, summary: "Try a move in a puzzle",
		more: "Only your first try at a puzzle is rated.",
	}, d.tryPuzzle)
}

type puzzleState struct {
	ID         string   `json:"id"`
	Position   string   `json:"position"`
	WinIn      int      `json:"win_in" doc:"How many of your own moves the win takes, or 0 to hold the draw."`
	Rating     int      `json:"rating"`
	Themes     []string `json:"themes"`
	Moves      []string `json:"moves" doc:"Yours so far, each with its answer."`
	Legal      []string `json:"legal"`
	Verdict    string   `json:"verdict" doc:"open or solved; or after a wrong move drawn, lost or too-slow."`
	YourRating int      `json:"your_rating"`
}

var verdicts = [...]string{puzzle.Open: "open", puzzle.Solved: "solved", puzzle.Drawn: "drawn", puzzle.Lost: "lost", puzzle.TooSlow: "too-slow"}

func puzzleOf(s coach.Sitting, err error) (puzzleState, error) {
	if err != nil {
		return puzzleState{}, err
	}
	p, at := s.Puzzle, s.Attempt.History.Last()
	state := puzzleState{p.ID, p.Position.String(), p.WinIn, p.Rating, []string{}, movesOf(s.Attempt.History), []string{}, verdicts[s.Attempt.Verdict], s.Solver.Rating}
	for _, theme := range puzzle.Themes() {
		if p.Has(theme) {
			state.Themes = append(state.Themes, string(theme))
		}
	}
	if s.Attempt.Verdict == puzzle.Open {
		state.Legal = each(at.Moves(), at.FormatMove)
	}
	return state, nil
}

func (d *Door) nextPuzzle(c *call, in *struct {
	Set   string `query:"set" doc:"A theme, misses or games."`
	After string `query:"after" doc:"The ID of one to skip."`
}) (puzzleState, error) {
	set, err := coach.ParseSet(in.Set)
	if err != nil {
		return puzzleState{}, err
	}
	return puzzleOf(d.Puzzles.Open(c.ctx, coach.Choice{Player: c.Player, Set: set, After: in.After}))
}

// OfPuzzle names a puzzle.
type OfPuzzle struct {
	ID string `path:"id"`
}

func (d *Door) getPuzzle(c *call, in *OfPuzzle) (puzzleState, error) {
	return puzzleOf(d.Puzzles.Open(c.ctx, coach.Choice{Player: c.Player, ID: in.ID}))
}

type puzzleRequest struct {
	Moves moveList `json:"moves,omitempty" doc:"Your own earlier moves, without the answers."`
	Move  string   `json:"move"`
}

func (d *Door) tryPuzzle(c *call, in *struct {
	OfPuzzle
	Body puzzleRequest
}) (puzzleState, error) {
	s, err := d.Puzzles.Open(c.ctx, coach.Choice{Player: c.Player, ID: in.ID, Moves: string(in.Body.Moves)})
	if err != nil {
		return puzzleState{}, err
	}
	return puzzleOf(d.Puzzles.Play(c.ctx, s, in.Body.Move))
}
