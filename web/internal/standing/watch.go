package standing

import (
	"context"
	"slices"

	"example.com/uttt/web/internal/store"
)

// WatchTopic is notified when a public game begins or ends.
const WatchTopic = "watch"

const (
	mostBoards = 12
	mostRecent = 6
)

// Playing is public games that have not ended.
type Playing []store.Game

// Begun leaves out the rematches that have yet to be accepted.
func (p Playing) Begun() []store.Game {
	return slices.DeleteFunc(slices.Clone(p), func(g store.Game) bool { return g.Unaccepted() })
}

// Topics are notified when the games change.
func (p Playing) Topics() (topics []string) {
	for _, g := range p {
		topics = append(topics, g.ID)
	}
	return topics
}

// A Programme is the public games that are worth watching.
type Programme struct {
	// Playing has timed games before those of days a move, and then the strongest players first.
	Playing Playing
	// More is set if other games are in progress.
	More bool
	// Recent fills the room that is left with those that ended last.
	Recent []store.Game
}

// Programme returns what there is to watch.
func (s *Service) Programme(ctx context.Context) (p Programme, err error) {
	if p.Playing, err = s.store.ListedPlaying(ctx, mostBoards+1); err != nil {
		return p, err
	}
	if p.More = len(p.Playing) > mostBoards; p.More {
		p.Playing = p.Playing[:mostBoards]
	}
	p.Recent, err = s.store.ListedFinished(ctx, min(mostRecent, mostBoards-len(p.Playing)))
	return p, err
}
