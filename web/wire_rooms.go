package web

import (
	"context"
	"sync"
	"time"

	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/room"
)

func (s *server) wireRooms(ctx context.Context) (stop func()) {
	rooms := room.New(s.store, s.hub, s.site.Play, s.site.Accounts.GuestName, s.log)
	// Enough for a class of 100 in which everyone mistypes three times.
	s.site.Rooms, s.site.RoomGuesses = rooms, limit.NewThrottle(300, 5*time.Minute)

	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	s.starts = append(s.starts, func() { running.Go(func() { rooms.Run(ctx) }) })
	return func() { cancel(); running.Wait() }
}
