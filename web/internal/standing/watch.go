package standing

import (
	"context"

	"example.com/uttt/web/internal/store"
)

// WatchTopic is notified when a public game begins or ends.
const WatchTopic = "watch"

const (
	mostBoards = 12
	mostRecent = 6
)

// A Programme is the public games that are worth watching.
type Programme struct {
	// Playing has timed games before those of days a move, and then the strongest players first.
	Playing []store.Game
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
