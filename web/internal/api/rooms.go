package api

import (
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/view"
)

func (d *Door) routeRooms() {
	const tag = "Rooms"
	add(d, operation{
		route: "GET /rooms/{code}/standings", id: "getStandings", tag: tag, summary: "Get the standings of a room's latest tournament",
		more: "Once its door is locked, only its own people may.",
	}, d.standings)
	add(d, operation{
		route: "POST /rooms/{code}/join", id: "joinRoom", tag: tag, access: playing, summary: "Join a room",
		more: "A bot may if the host allows bots. Your games then come through /events.",
	}, d.joinRoom)
}

type ofRoom struct {
	Code string `path:"code"`
}

func (c *call) inRooms() room.Visitor {
	return room.Visitor{Player: c.Player, Username: c.Username, Address: limit.Address(c.request)}
}

type standings struct {
	Room      string   `json:"room"`
	Format    string   `json:"format,omitempty" doc:"swiss, round-robin or arena, if there has been a tournament."`
	Round     int      `json:"round"`
	UnderWay  bool     `json:"under_way"`
	TieBreaks []string `json:"tie_breaks" doc:"Their names, in the order in which they apply."`
	Standings []place  `json:"standings"`
}

type place struct {
	Rank      int       `json:"rank"`
	Name      string    `json:"name"`
	Points    float64   `json:"points"`
	TieBreaks []float64 `json:"tie_breaks"`
	Won       int       `json:"won"`
	Drawn     int       `json:"drawn"`
	Lost      int       `json:"lost"`
	Byes      int       `json:"byes"`
}

func standingsOf(r *room.Room) standings {
	s := standings{Room: r.Name, UnderWay: r.UnderWay(), TieBreaks: []string{}, Standings: []place{}}
	if t := r.Tournament; t != nil {
		breaks := t.Format.TieBreaks()
		s.Format, s.Round, s.TieBreaks = string(t.Format), t.Round, []string{string(breaks[0]), string(breaks[1])}
		s.Standings = each(r.Standings(), func(l pairing.Standing) place {
			return place{l.Rank, r.Member(l.Entrant).Name, l.Points, l.TieBreaks[:], l.Won, l.Drawn, l.Lost, l.Byes}
		})
	}
	return s
}

func (d *Door) standings(c *call, in *ofRoom) (standings, error) {
	r, err := d.Rooms.Guess(c.ctx, in.Code, c.inRooms())
	if err == nil {
		err = r.Admits(c.inRooms())
	}
	if err != nil {
		return standings{}, err
	}
	return standingsOf(&r), nil
}

func (d *Door) joinRoom(c *call, in *ofRoom) (standings, error) {
	r, err := d.Rooms.Guess(c.ctx, in.Code, c.inRooms())
	if err == nil {
		err = d.Rooms.Join(c.ctx, &r, c.inRooms(), room.Joining{Name: c.Username, MadeNames: view.MadeNames(words.From(c.ctx))})
	}
	if err != nil {
		return standings{}, err
	}
	return d.standings(c, in)
}
