package web

import (
	"context"
	"sync"

	"example.com/uttt/web/internal/lobby"
)

func (s *server) wireLobby(ctx context.Context) (stop func()) {
	s.site.Hub, s.site.Lobby = s.hub, lobby.New(s.store, s.hub, s.site.Play, s.log)
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	s.starts = append(s.starts, func() { running.Go(func() { s.site.Lobby.Run(ctx) }) })
	return func() { cancel(); running.Wait() }
}
