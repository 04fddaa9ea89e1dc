package account

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const password = "correct horse"

func want(t *testing.T, err error, code string) {
	t.Helper()
	if refusal.Code(err) != code || code == "" && err != nil {
		t.Fatalf("got %v, want %q", err, code)
	}
}

// A fixture is a service with quick hashes, a clock that tests move, and the account Ann.
type fixture struct {
	*Service
	ann    Caller
	passed atomic.Int64
}

func newFixture(t *testing.T) *fixture {
	db := nodetest.SQLite(t, t.TempDir())
	f, usual := &fixture{Service: New(db, nodetest.Hub(t, db), nil, 2)}, presentCost
	presentCost = cost{8, 1}
	t.Cleanup(func() { presentCost = usual })
	db.Now = func() time.Time { return time.Now().Add(time.Duration(f.passed.Load())) }
	session, err := f.SignUp(t.Context(), Caller{Player: "GUEST"}, "Ann", password, "")
	want(t, err, "")
	f.ann = Caller{Player: session.Player, Session: session}
	return f
}

func (f *fixture) wait(d time.Duration) { f.passed.Add(int64(d)) }

func (f *fixture) guess(address, password string, known ...string) error {
	_, err := f.SignIn(context.Background(), Caller{Player: "OTHER", Address: address, Known: known}, "ann", password)
	return err
}

func TestASiegeFromManyAddressesLeavesTheOwnerAWayIn(t *testing.T) {
	f := newFixture(t)
	checked := 0
	for address := range 20 {
		for refusal.Code(f.guess(fmt.Sprint(address), "wrong")) == "wrong-sign-in" {
			checked++
		}
	}
	if checked != 5*10+15*2 {
		t.Errorf("%d guesses were checked", checked)
	}
	want(t, f.guess("0", password), "too-many-guesses")
	want(t, f.guess("0", password, f.ann.Player), "")
	want(t, f.guess("home", "a slip"), "wrong-sign-in")
	for range 3 { // right guesses cost nothing
		want(t, f.guess("home", password), "")
	}
	_, err := f.Recover(t.Context(), Caller{Player: "OTHER", Address: "0"}, "Ann", f.NewCodes(f.ann.Session)[0], password)
	want(t, err, "")
	f.wait(guessPeriod)
	want(t, f.guess("0", password), "")
}

func TestGuessesSentTogetherAreAllCounted(t *testing.T) {
	f := newFixture(t)
	var checked atomic.Int32
	var guessing sync.WaitGroup
	for range 40 {
		guessing.Go(func() {
			if refusal.Code(f.guess("there", "wrong")) == "wrong-sign-in" {
				checked.Add(1)
			}
		})
	}
	if guessing.Wait(); checked.Load() != guessesAtAccount {
		t.Errorf("%d guesses were checked", checked.Load())
	}
}

func TestWhatIsShortLivedLapses(t *testing.T) {
	f := newFixture(t)
	code, err := f.OfferSeat(t.Context(), f.ann)
	want(t, err, "")
	carry, err := f.SeatOnOffer(t.Context(), Caller{Player: "OTHER"}, " "+strings.ToUpper(code))
	want(t, err, "")
	f.wait(CarryLife)
	_, err = f.TakeSeat(t.Context(), Caller{Player: "OTHER"}, carry)
	want(t, err, "no-ticket")

	f.wait(proofLife)
	if codes := f.NewCodes(f.ann.Session); codes != nil {
		t.Errorf("the codes %v still show", codes)
	}
	want(t, f.ReplaceCodes(t.Context(), f.ann.Session), "unproved")
	_, err = f.BeginPasskey(t.Context(), Party{"uttt", "https://uttt.example"}, f.ann.Session)
	want(t, err, "unproved")
	want(t, f.Prove(t.Context(), f.ann, password), "")
	session, err := f.Resume(t.Context(), f.ann.Session.Token)
	want(t, err, "")
	want(t, f.ReplaceCodes(t.Context(), session), "")

	f.wait(DeviceLife)
	want(t, f.Tidy(t.Context()), "")
	_, err = f.Resume(t.Context(), session.Token)
	want(t, err, "signed-out")
}

func TestASignInThatAPasswordChangeOvertakesIsRefused(t *testing.T) {
	f := newFixture(t)
	checked := f.ann.Session.Account
	_, err := f.ChangePassword(t.Context(), f.ann, password, "another horse")
	want(t, err, "")
	_, err = f.enter(t.Context(), Caller{Player: "OTHER"}, entry{account: checked})
	want(t, err, "wrong-sign-in")
	want(t, f.ReplaceCodes(t.Context(), f.ann.Session), "signed-out")
}

func TestClosingAndRenaming(t *testing.T) {
	f := newFixture(t)
	_, err := f.SignUp(t.Context(), Caller{Player: "OTHER"}, "Bob", password, "")
	want(t, err, "")
	want(t, f.Rename(t.Context(), f.ann.Player, "B0B"), "username-taken")
	want(t, f.Rename(t.Context(), f.ann.Player, "ANN"), "")
	want(t, f.Close(t.Context(), f.ann.Player), "")
	want(t, f.guess("home", password), "account-closed")
	_, err = f.GuestName(t.Context(), "ann")
	want(t, err, "name-of-account")
	want(t, f.Reopen(t.Context(), f.ann.Player), "")
	want(t, f.guess("home", password), "")
	_, err = f.Resume(t.Context(), f.ann.Session.Token)
	want(t, err, "signed-out")
}

func TestABotKeepsItsMark(t *testing.T) {
	f := newFixture(t)
	for range 2 {
		if a, err := f.BecomeBot(t.Context(), f.ann.Player); err != nil || a.Username != "Ann[bot]" {
			t.Fatal(a.Username, err)
		}
	}
	want(t, f.guess("home", password), "")
	want(t, f.Rename(t.Context(), f.ann.Player, strings.Repeat("a", 26)), "bot-name-too-long")
	want(t, f.Rename(t.Context(), f.ann.Player, "Ada"), "")
	if a, err := f.Named(t.Context(), "ada[bot]"); err != nil || a.Username != "Ada[bot]" || !a.Bot {
		t.Fatal(a.Username, err)
	}
	_, err := f.SignUp(t.Context(), Caller{Player: "OTHER"}, "Ada", password, "")
	want(t, err, "username-taken")

	start, err := game.Replay(variant.Default(), "", "")
	want(t, err, "")
	_, err = f.store.Insert(t.Context(), store.Game{ID: "met", Game: game.New(start, [2]game.Seat{{Player: "THIRD"}, {Player: "OTHER"}})})
	want(t, err, "")
	bob, err := f.SignUp(t.Context(), Caller{Player: "OTHER"}, "Bob", password, "")
	want(t, err, "")
	_, err = f.BecomeBot(t.Context(), bob.Player)
	want(t, err, "too-late-for-bot")
}

func TestAHashIsArgon2idOfTheNormalisedPassword(t *testing.T) {
	h := newHasher(1)
	hash, err := h.hash(t.Context(), "", "cafe\u0301 au lait")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatal(hash, err)
	}
	for password, want := range map[string]bool{"café au lait": true, "cafe au lait": false} {
		if got, err := h.matches(t.Context(), "", password, hash); got != want || err != nil {
			t.Errorf("%q: %v, %v", password, got, err)
		}
	}
}

func TestHashesWaitTheirTurnAndPastABoundAreRefused(t *testing.T) {
	h := newHasher(1)
	h.turns <- struct{}{}
	gone, leave := context.WithCancel(t.Context())
	leave()
	ask := func(address string) error {
		_, err := h.hash(gone, address, password)
		return err
	}
	h.queue("flood", mostWaiting/2)
	want(t, ask("flood"), "busy")
	if err := ask("home"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a wait", err)
	}
	h.queue("another flood", mostWaiting/2)
	want(t, ask("home"), "busy")
}

func FuzzHash(f *testing.F) {
	f.Add(decoy)
	f.Add(strings.Replace(decoy, "19456", "4000000000", 1))
	f.Add(strings.Replace(decoy, "t=2", "t=0", 1))
	f.Fuzz(func(t *testing.T, hash string) {
		if c, _, key, err := decodeHash(hash); err == nil && (c.memory > 64<<10 || c.passes < 1 || c.passes > 8 || len(key) != 32) {
			t.Errorf("%q is taken for %v", hash, c)
		}
	})
}

func BenchmarkHash(b *testing.B) {
	h := newHasher(1)
	for b.Loop() {
		if _, err := h.hash(b.Context(), "", password); err != nil {
			b.Fatal(err)
		}
	}
}
