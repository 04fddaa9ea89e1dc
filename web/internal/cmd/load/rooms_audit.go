package main

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/uttt/engine"
)

// audit checks each class's standings, and that the database has no game but those played.
func (s *school) audit(ctx context.Context, classes []*class, rounds int) (games int, err error) {
	for _, c := range classes {
		want, err := c.workOutStandings(ctx, rounds)
		if err != nil {
			return 0, err
		}
		text, err := c.host.text(ctx, c.path+"/standings.csv")
		if err != nil {
			return 0, err
		}
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil {
			return 0, err
		}
		var got []string
		for _, row := range rows[1:] {
			got = append(got, strings.Join(row[:5], " "))
		}
		if !slices.Equal(got, want) {
			return 0, fmt.Errorf("the standings are %q, and the games give %q", got, want)
		}
		games += rounds * (len(c.pupils) / 2)
	}
	db, err := s.open()
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var stored int
	if err := db.QueryRowContext(ctx, `SELECT count(*) FROM games`).Scan(&stored); err != nil || stored != games {
		return 0, errors.Join(err, fmt.Errorf("%d games are stored, want %d", stored, games))
	}
	return games, nil
}

// workOutStandings replays the games that the pupils sat at, with none of the server's
// code for tournaments. A line is rank, name, points, Buchholz and Sonneborn-Berger.
func (c *class) workOutStandings(ctx context.Context, rounds int) (lines []string, err error) {
	type result struct {
		against *pupil
		score   float64
	}
	seated := map[string][2]*pupil{}
	for _, p := range c.pupils {
		for _, s := range p.games {
			pair := seated[s.path]
			pair[s.side] = p
			seated[s.path] = pair
		}
	}
	results, points := map[*pupil][]result{}, map[*pupil]float64{}
	for _, p := range c.pupils {
		for _, s := range p.games {
			if err := s.catchUp(ctx); err != nil {
				return nil, err
			}
			r := result{seated[s.path][s.side.Other()], map[engine.Outcome]float64{s.side.Wins(): 1, engine.Draw: 0.5}[s.known.Last().Outcome()]}
			if !s.over() || r.against == nil || slices.ContainsFunc(results[p], func(earlier result) bool { return earlier.against == r.against }) {
				return nil, fmt.Errorf("%s's game %q is unfinished, against nobody or a second meeting", p.name, s.known)
			}
			results[p] = append(results[p], r)
		}
		switch byes := rounds - len(p.games); {
		case byes < 0 || byes > len(c.pupils)%2:
			return nil, fmt.Errorf("%s has %d games in %d rounds", p.name, len(p.games), rounds)
		case byes == 1:
			points[p]++
		}
		for _, r := range results[p] {
			points[p] += r.score
		}
	}
	merit := func(p *pupil) []float64 {
		sums := []float64{points[p], 0, 0}
		for _, r := range results[p] {
			sums[1], sums[2] = sums[1]+points[r.against], sums[2]+r.score*points[r.against]
		}
		return sums
	}
	order := slices.SortedStableFunc(slices.Values(c.pupils), func(a, b *pupil) int { return slices.Compare(merit(b), merit(a)) })
	for _, p := range order {
		rank := 1 + slices.IndexFunc(order, func(other *pupil) bool { return slices.Equal(merit(other), merit(p)) })
		lines = append(lines, fmt.Sprint(rank, " ", p.name, " ", strings.Trim(fmt.Sprint(merit(p)), "[]")))
	}
	return lines, nil
}
