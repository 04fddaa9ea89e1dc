package api

import (
	"context"

	"example.com/uttt/web/internal/store"
)

// A gameSource returns games from after a bookmark, with each game's own.
type gameSource func(ctx context.Context, before store.Bookmark, most int) ([]store.Game, []store.Bookmark, error)

type gamePage struct {
	Games []gameState `json:"games"`
	Next  string      `json:"next,omitempty" doc:"The cursor of the next page, if there is one."`
}

func (d *Door) page(c *call, asked Paged, source gameSource) (p gamePage, err error) {
	before, err := asked.bookmark()
	if err != nil {
		return p, err
	}
	games, marks, err := source(c.ctx, before, asked.Limit+1)
	if len(games) > asked.Limit {
		games, p.Next = games[:asked.Limit], marks[asked.Limit-1].String()
	}
	p.Games = each(games, func(g store.Game) gameState { return d.stateOf(c, g) })
	return p, err
}

type exportedGame struct {
	Game   gameState `json:"game"`
	Record string    `json:"record" doc:"The game as it is written down."`
}

// export holds one batch at a time, however many games there are.
func (d *Door) export(s *stream[exportedGame], source gameSource) error {
	const batch = 200
	if err := d.Limits.Export(s.request, s.asker()); err != nil {
		return err
	}
	for before := store.FirstPage; ; {
		games, marks, err := source(s.ctx, before, batch)
		if err != nil {
			return err
		}
		err = s.send(each(games, func(g store.Game) exportedGame { return exportedGame{d.stateOf(s.call, g), g.Record().String()} })...)
		if err != nil || len(games) < batch {
			return err
		}
		before = marks[batch-1]
	}
}
