package store

import (
	"context"
	"sync"
	"testing"
	"time"

	"example.com/uttt/web/internal/pgtest"
)

func TestBehindAPoolerNoNodeStarvesAnother(t *testing.T) {
	for name, staysBusy := range map[string]bool{"after a burst": false, "under steady load": true} {
		t.Run(name, func(t *testing.T) {
			url := pgtest.Pooled(t, postgresConnections)
			greedy := must(atURL(t, url)())(t)
			ctx, stop := context.WithCancel(t.Context())
			var load sync.WaitGroup
			defer load.Wait()
			defer stop()
			for range 2 * postgresConnections {
				load.Go(func() {
					for ctx.Err() == nil {
						_, _ = greedy.write.exec(ctx, `SELECT pg_sleep(0.2)`)
					}
				})
			}
			for deadline := time.Now().Add(time.Minute); greedy.write.Stats().OpenConnections < postgresConnections; time.Sleep(time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatal("the first node never took every connection")
				}
			}
			if time.Sleep(time.Second); !staysBusy {
				stop()
			}

			// Half of longestLife, which would free a connection in any case.
			soon, cancel := context.WithTimeout(t.Context(), longestLife/2)
			defer cancel()
			other := must(OpenPostgres(soon, url))(t)
			defer other.Close()
			check(t, other.Ping(soon))
		})
	}
}

func TestAReadOnlySessionIsNotKept(t *testing.T) {
	s := must(atURL(t, pgtest.Database(t))())(t)
	must(s.write.exec(t.Context(), `SET default_transaction_read_only = on`))(t) // on the only connection
	for deadline := time.Now().Add(longestLife / 2); s.Ping(t.Context()) != nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a busy connection stays read-only")
		}
	}
}
