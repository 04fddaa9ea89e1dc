package workers

import (
	"context"
	"maps"
	"slices"
	"time"
)

// A Priority is a kind of work, with a queue of its own.
type Priority int

// The priorities.
const (
	ForQuickAnswer Priority = iota
	ForHardAnswer
	ForHint
	ForAnalysis
	forChore
	ForReview
	priorities
)

var kinds = [priorities]struct {
	name string
	// perWorker bounds the queue to a wait of a few seconds. Each review in progress
	// has one search waiting, and a class may open theirs together.
	perWorker int
	// handicap is as much time as the asker is supposed to have had already. So
	// urgency decides between ordinary players, and one who has had more waits.
	handicap time.Duration
}{
	ForQuickAnswer: {"quick_answer", 512, 0},
	ForHardAnswer:  {"hard_answer", 64, 250 * time.Millisecond},
	ForHint:        {"hint", 16, 500 * time.Millisecond},
	ForAnalysis:    {"analysis", 16, time.Second},
	forChore:       {"chore", 128, 0},
	ForReview:      {"analysis", 64, 2 * time.Second},
}

func (p Priority) String() string { return kinds[p].name }

const (
	// halfLife is how quickly time that was used is forgotten.
	halfLife = 5 * time.Second
	// Waiting for so many seconds makes up for one of use, so that nobody waits for ever.
	waitPerUse = 4
	// greedy is more use than a person at a board runs up.
	greedy = time.Second
	// widestPool keeps the queue of a large pool short enough to scan.
	widestPool = 8
)

// An account is what an address, or one of its players, has had and is waiting for.
type account struct {
	used    time.Duration
	waiting [priorities]int
	// jobs, waiting or running, refer to the account. Only a player's counts those running.
	jobs, running int
}

// A job is a search from its arrival to its end.
type job struct {
	priority        Priority
	address, player *account
	// place is the handicap and the time of arrival, in the units of use.
	place time.Duration
	turn  chan worker

	// These are for its time with a worker.
	began         time.Time
	interrupt     context.CancelFunc
	interruptions int
}

// A queue holds the jobs that wait, and says whose turn it is.
type queue struct {
	workers int
	jobs    []*job
	// waiting counts the jobs, and the other two those who have any.
	waiting, addressesWaiting, playersWaiting [priorities]int

	addresses map[string]*account
	players   map[Asker]*account
	opened    time.Time
	faded     time.Time
}

func newQueue(workers int) queue {
	now := time.Now()
	return queue{workers: workers, addresses: map[string]*account{}, players: map[Asker]*account{}, opened: now, faded: now}
}

func (q *queue) bound(priority Priority) int {
	return min(q.workers, widestPool) * kinds[priority].perWorker
}

// full counts whole addresses against an address with nothing in the queue, and whole
// players against such a player. So a flood shuts out only its source.
func (q *queue) full(asker Asker, priority Priority) bool {
	ahead := q.waiting[priority]
	switch {
	case q.addresses[asker.Address].waitingFor(priority) == 0:
		ahead = q.addressesWaiting[priority]
	case q.players[asker].waitingFor(priority) == 0:
		ahead = q.playersWaiting[priority]
	}
	return ahead >= q.bound(priority)
}

func (a *account) waitingFor(priority Priority) int {
	if a == nil {
		return 0
	}
	return a.waiting[priority]
}

// open makes a job, which must be closed.
func (q *queue) open(asker Asker, priority Priority) *job {
	q.fade()
	return &job{
		priority: priority, address: openAccount(q.addresses, asker.Address), player: openAccount(q.players, asker),
		place: kinds[priority].handicap + time.Since(q.opened)/waitPerUse, turn: make(chan worker, 1),
	}
}

func (j *job) close() {
	j.address.jobs--
	j.player.jobs--
}

func openAccount[K comparable](accounts map[K]*account, key K) *account {
	if accounts[key] == nil {
		accounts[key] = new(account)
	}
	accounts[key].jobs++
	return accounts[key]
}

func (q *queue) fade() {
	if halvings := time.Since(q.faded) / halfLife; halvings > 0 {
		q.faded = q.faded.Add(halvings * halfLife)
		fadeAccounts(q.addresses, int(halvings))
		fadeAccounts(q.players, int(halvings))
	}
}

func fadeAccounts[K comparable](accounts map[K]*account, halvings int) {
	maps.DeleteFunc(accounts, func(_ K, a *account) bool {
		a.used >>= halvings
		return a.jobs == 0 && a.used < time.Millisecond
	})
}

func (q *queue) add(j *job) {
	q.jobs = append(q.jobs, j)
	q.count(j, +1)
}

// remove reports whether the job was still waiting.
func (q *queue) remove(j *job) bool {
	i := slices.Index(q.jobs, j)
	if i >= 0 {
		q.jobs = slices.Delete(q.jobs, i, i+1)
		q.count(j, -1)
	}
	return i >= 0
}

func (q *queue) count(j *job, n int) {
	q.waiting[j.priority] += n
	q.addressesWaiting[j.priority] += j.address.count(j.priority, n)
	q.playersWaiting[j.priority] += j.player.count(j.priority, n)
}

// count returns +1 if the account has begun to wait, and -1 if it has ceased to.
func (a *account) count(priority Priority, n int) int {
	before := min(a.waiting[priority], 1)
	a.waiting[priority] += n
	return min(a.waiting[priority], 1) - before
}

// next takes a job of the address that has had least, for its player who has had
// least. It returns nil if no job may start.
func (q *queue) next() (first *job) {
	for _, j := range q.jobs {
		if (first == nil || j.address.used+j.place < first.address.used+first.place) && q.mayStart(j) {
			first = j
		}
	}
	for _, j := range q.jobs {
		if first != nil && j.address == first.address && j.player.used+j.place < first.player.used+first.place && q.mayStart(j) {
			first = j
		}
	}
	q.remove(first)
	return first
}

// mayStart keeps the last worker from a greedy player while anyone else is about.
// With every core searching, even a plain move waits its turn at each step.
func (q *queue) mayStart(j *job) bool {
	return j.player.running < max(1, q.workers-1) || j.player.used <= greedy || len(q.players) == 1
}

// yieldsTo reports whether a running job should start again later, for one whose
// asker has had far less. Somebody must be waiting at a screen for that one.
func (j *job) yieldsTo(other *job) bool {
	had, otherHad := j.address.used, other.address.used
	if j.address == other.address {
		had, otherHad = j.player.used, other.player.used
	}
	return had > greedy+2*otherHad && j.interruptions < 2 && other.priority <= ForAnalysis
}
