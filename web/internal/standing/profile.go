package standing

import (
	"context"
	"slices"

	"example.com/uttt/web/internal/rating"
	"example.com/uttt/web/internal/store"
)

const (
	gamesPerPage = 10
	mostPlaying  = 6
	// graphPoints is as many as a phone can tell apart.
	graphPoints = 100
)

// A Profile is what anyone may know of an account. Of a closed one, that is all.
type Profile struct {
	Account store.Account
	// Ratings are the most played first. Chosen is the index of the one that Steps are of.
	Ratings []Rated
	Chosen  int
	Steps   []store.Step

	Playing Playing
	// Games are a page of the finished public ones, and Older the bookmark of the next page, if any.
	Games []store.Game
	Older string
}

// Rated is a standing as of now.
type Rated struct {
	store.Standing
	Now rating.Rating
	// Rank is its place on the leaderboard, or 0.
	Rank int
}

// Profile returns an account's, with the history of one category, or of the most played
// if it has no such rating. Its games start at a bookmark, or with the latest.
func (s *Service) Profile(ctx context.Context, a store.Account, chosen store.Category, bookmark string) (p Profile, err error) {
	if p.Account = a; a.Closed {
		return p, nil
	}
	if p.Ratings, err = s.ratingsOf(ctx, a); err != nil {
		return p, err
	}
	if len(p.Ratings) > 0 {
		p.Chosen = max(0, slices.IndexFunc(p.Ratings, func(r Rated) bool { return r.Category == chosen }))
		if p.Steps, err = s.store.SampleSteps(ctx, p.Ratings[p.Chosen].Standing, graphPoints); err != nil {
			return p, err
		}
	}
	if p.Playing, err = s.store.ListedPlayingBy(ctx, a.Player, mostPlaying); err != nil {
		return p, err
	}
	before, _ := store.ReadBookmark(bookmark) // any other text is the first page, as in lists of games
	var marks []store.Bookmark
	if p.Games, marks, err = s.store.ListedFinishedBy(ctx, a.Player, before, gamesPerPage+1); len(marks) > gamesPerPage {
		p.Games, p.Older = p.Games[:gamesPerPage], marks[gamesPerPage-1].String()
	}
	return p, err
}

func (s *Service) ratingsOf(ctx context.Context, a store.Account) (all []Rated, err error) {
	standings, err := s.store.StandingsOf(ctx, a.Player)
	now := s.store.Now()
	for i := 0; err == nil && i < len(standings); i++ {
		r := Rated{Standing: standings[i], Now: standings[i].At(now)}
		r.Rank, err = s.rankOf(ctx, r.Now, store.League{Category: r.Category, Bots: a.Bot})
		all = append(all, r)
	}
	return all, err
}
