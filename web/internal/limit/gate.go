package limit

import (
	"net/http"
	"sync"

	"example.com/uttt/web/internal/refusal"
)

// placesPerCore is under a second of work, and a few tens of megabytes.
const placesPerCore = 256

// A Gate bounds the requests that a node has in hand, and so their memory and
// their wait. Unlike [Limits], it is never off.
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

// Enter takes places for a request until leave is called, or refuses at once. An address
// may fill half of the gate, and three quarters with the small requests of players who
// have a cookie. So a script shuts out neither other addresses nor its own neighbours.
func (g *Gate) Enter(r *http.Request, player string, places int) (leave func(), err error) {
	address, share := Address(r), g.places/2
	if player != "" && places == 1 {
		share = g.places * 3 / 4
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.taken+places > g.places || g.byAddress[address]+places > share {
		return nil, refusal.Busy
	}
	g.taken += places
	g.byAddress[address] += places
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.taken -= places
		if g.byAddress[address] -= places; g.byAddress[address] == 0 {
			delete(g.byAddress, address)
		}
	}, nil
}
