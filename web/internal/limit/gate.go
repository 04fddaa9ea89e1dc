package limit

import (
	"net/http"
	"sync"

	"example.com/uttt/web/internal/refusal"
)

// placesPerCore is under a second of work, and a few tens of megabytes.
const placesPerCore = 256

// A Gate bounds the requests that a node has in hand, and so their memory and
// their wait. Unlike [Limits], it is never off. One address may take all but a
// quarter of its places.
type Gate struct {
	places    int
	mu        sync.Mutex
	taken     int
	byAddress map[string]int
}

// NewGate returns the gate for a machine with so many cores.
func NewGate(cores int) *Gate {
	return &Gate{places: placesPerCore * max(cores, 4), byAddress: map[string]int{}}
}

// Enter takes places for a request until leave is called, or refuses at once.
func (g *Gate) Enter(r *http.Request, places int) (leave func(), err error) {
	address := clientAddress(r)
	if !g.add(address, places) {
		return nil, refusal.Busy
	}
	return func() { g.add(address, -places) }, nil
}

func (g *Gate) add(address string, n int) (ok bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.taken+n > g.places || g.byAddress[address]+n > g.places*3/4 {
		return false
	}
	g.taken += n
	if g.byAddress[address] += n; g.byAddress[address] == 0 {
		delete(g.byAddress, address)
	}
	return true
}
