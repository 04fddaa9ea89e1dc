package limit

import (
	"net"
	"net/http"
	"sync/atomic"
)

// KeepAlive has a server close a connection after its response while more than most
// are open. An idle one holds some 30 KB, and a crowd would leave thousands. Those that
// a handler has taken over do not count.
func KeepAlive(server *http.Server, most int) {
	var open atomic.Int64
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			open.Add(1)
		case http.StateClosed, http.StateHijacked:
			open.Add(-1)
		}
	}
	next := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if open.Load() > int64(most) {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
}
