package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"example.com/uttt/web/internal/refusal"
)

// A cost is argon2id's: memory in KiB, and passes over it.
type cost struct{ memory, passes uint32 }

// Each hash names its own cost, so this may rise up to the most.
var presentCost, mostCost = cost{19 << 10, 2}, cost{64 << 10, 8}

const (
	costFormat = "$argon2id$v=19$m=%d,t=%d,p=1$"
	saltBytes  = 16
	keyBytes   = 32
	// mostWaiting is a few seconds of work, of which an address may ask for half.
	mostWaiting = 256
)

var phc = base64.RawStdEncoding

// A hasher bounds the hashes in progress, and so their memory and their share of the cores.
type hasher struct {
	turns     chan struct{}
	mu        sync.Mutex
	waiting   int
	byAddress map[string]int
}

func newHasher(cores int) *hasher {
	return &hasher{turns: make(chan struct{}, min(max(cores/2, 1), 4)), byAddress: map[string]int{}}
}

// queue counts one more who waits, or one fewer, and refuses to go over a bound.
func (h *hasher) queue(address string, n int) (ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.waiting+n > mostWaiting || h.byAddress[address]+n > mostWaiting/2 {
		return false
	}
	h.waiting += n
	if h.byAddress[address] += n; h.byAddress[address] == 0 {
		delete(h.byAddress, address)
	}
	return true
}

// derive normalises the password, which keyboards spell in different ways.
func (h *hasher) derive(ctx context.Context, address, password string, salt []byte, c cost) ([]byte, error) {
	if !h.queue(address, +1) {
		return nil, refusal.Busy
	}
	defer h.queue(address, -1)
	select {
	case h.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() { <-h.turns }()
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.memory, 1, keyBytes), nil
}

// hash returns a password's hash in the PHC format.
func (h *hasher) hash(ctx context.Context, address, password string) (string, error) {
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	key, err := h.derive(ctx, address, password, salt, presentCost)
	return encodeHash(salt, key), err
}

func encodeHash(salt, key []byte) string {
	return fmt.Sprintf(costFormat, presentCost.memory, presentCost.passes) + phc.EncodeToString(salt) + "$" + phc.EncodeToString(key)
}

// decoy is checked when there is no account, so that the refusal takes as long.
var decoy = encodeHash(make([]byte, saltBytes), make([]byte, keyBytes))

var errDamagedHash = errors.New("a password's hash is damaged")

func decodeHash(hash string) (c cost, salt, key []byte, err error) {
	var rest string
	_, err = fmt.Sscanf(hash, costFormat+"%s", &c.memory, &c.passes, &rest)
	saltText, keyText, _ := strings.Cut(rest, "$")
	salt, badSalt := phc.DecodeString(saltText)
	key, badKey := phc.DecodeString(keyText)
	if errors.Join(err, badSalt, badKey) != nil || len(key) != keyBytes || c.memory > mostCost.memory || c.passes < 1 || c.passes > mostCost.passes {
		return cost{}, nil, nil, errDamagedHash
	}
	return c, salt, key, nil
}

func (h *hasher) matches(ctx context.Context, address, password, hash string) (bool, error) {
	c, salt, want, err := decodeHash(hash)
	if err != nil {
		return false, err
	}
	got, err := h.derive(ctx, address, password, salt, c)
	return subtle.ConstantTimeCompare(got, want) == 1, err
}
