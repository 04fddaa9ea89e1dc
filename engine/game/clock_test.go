package game_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

func codeOf(err error) string {
	if m, ok := errors.AsType[*engine.Message](err); ok {
		return m.Code
	}
	return ""
}

func TestParseClock(t *testing.T) {
	for _, test := range []struct {
		text, want string
		speed      game.Speed
	}{
		{"", "", ""}, {" None ", "", ""},
		{"1+0", "1+0", game.Bullet}, {"0.25+0", "0.25+0", game.Bullet}, {",5+1", "0.5+1", game.Bullet}, {"2+2", "2+2", game.Bullet},
		{"3+0", "3+0", game.Blitz}, {"3 2", "3+2", game.Blitz}, {"05\u00a0+ 03\r\n", "5+3", game.Blitz},
		{"1.333+0", "1.33+0", game.Bullet}, {"8+0", "8+0", game.Rapid}, {"10+5", "10+5", game.Rapid}, {"180+180", "180+180", game.Rapid},
		{"1d", "1d", game.Daily}, {"14 D", "14d", game.Daily},
	} {
		if c, err := game.ParseClock(test.text); err != nil || c.String() != test.want || c.Speed() != test.speed {
			t.Errorf("%q is %q, %q, %v; want %q, %q", test.text, c, c.Speed(), err, test.want, test.speed)
		}
	}
	for text, want := range map[string]string{
		"3": "bad-clock", "3+": "bad-clock", "+2": "bad-clock", "-3+2": "bad-clock", "3+2.5": "bad-clock", "1e2+0": "bad-clock", "3+2+1": "bad-clock",
		"1.5d": "bad-clock", "0d": "bad-clock-days", "15d": "bad-clock-days", "365d": "bad-clock-days",
		"0+2": "bad-clock-time", "0.2+0": "bad-clock-time", "181+0": "bad-clock-time", "3+181": "bad-clock-time", "1000+0": "bad-clock-time",
	} {
		if _, err := game.ParseClock(text); codeOf(err) != want {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParseClock(f *testing.F) {
	for _, seed := range []string{"", "3+2", "0.25 0", "179.999+180", ",333+1", "14d", "none", "9999+9999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := game.ParseClock(text)
		if err != nil {
			if codeOf(err) == "" || c.Timed() {
				t.Fatalf("%q gives %+v and %v", text, c, err)
			}
			return
		}
		if again, err := game.ParseClock(c.String()); err != nil || again != c || c.Timed() != (c.Speed() != "") {
			t.Fatalf("%q is %+v, whose text %q is %+v, %v", text, c, c, again, err)
		}
	})
}

// A sitting is a timed game of Ultimate, and the time.
type sitting struct {
	game.Game
	t   *testing.T
	now time.Time
}

func sitDown(t *testing.T, source game.Source, clock, moves string) *sitting {
	h, err := game.Replay(variant.Default(), "", moves)
	succeeds(t, err)
	s := &sitting{Game: game.New(h, byLink), t: t, now: time.Unix(1e9, 0)}
	if source == game.FromMenu {
		s.Seats = oneDevice
	}
	s.Terms.Source, s.Timing.Since = source, s.now
	s.Terms.Clock, err = game.ParseClock(clock)
	succeeds(t, err)
	return s
}

// after makes a change some time on, and reports whether it was in time.
func (s *sitting) after(wait, lag time.Duration, change func(engine.Side) error) bool {
	s.t.Helper()
	before := s.Game
	s.now = s.now.Add(wait)
	succeeds(s.t, change(s.Position().Turn()))
	return s.KeepTime(&before, s.now, lag)
}

func (s *sitting) move(side engine.Side) error { return s.Play(side, s.Position().Moves()[0]) }

func (s *sitting) moveAfter(waits ...time.Duration) {
	s.t.Helper()
	for _, wait := range waits {
		if !s.after(wait, 0, s.move) {
			s.t.Fatal("too late after", wait)
		}
	}
}

func (s *sitting) shows(first, second time.Duration) {
	s.t.Helper()
	if x, o := s.TimeLeft(engine.First, s.now), s.TimeLeft(engine.Second, s.now); x != first || o != second {
		s.t.Fatalf("the clocks show %v and %v, want %v and %v", x, o, first, second)
	}
}

const second = time.Second

func TestClocksStartAfterEachSidesFirstMove(t *testing.T) {
	for _, setUp := range []string{"", "5-5 5-1"} {
		s := sitDown(t, game.FromLink, "3+2", setUp)
		s.moveAfter(time.Hour)
		succeeds(t, s.CanAbort())
		if !s.Deadline().IsZero() {
			t.Error("a friend by link must hurry")
		}
		s.moveAfter(time.Hour)
		s.shows(180*second, 180*second)
		if codeOf(s.CanAbort()) != "abort-too-late" {
			t.Error("it can still be aborted")
		}
		s.moveAfter(10*second, 1*second)
		s.now = s.now.Add(2 * second)
		s.shows(170*second, 181*second)
	}
}

func TestLagIsGivenBackWithinBounds(t *testing.T) {
	for _, test := range []struct{ wait, lag, left time.Duration }{
		{2 * second, 300 * time.Millisecond, 58300 * time.Millisecond},
		{2 * second, time.Hour, 58*second + game.MaxLag},
		{100 * time.Millisecond, 400 * time.Millisecond, 60 * second},
		{60200 * time.Millisecond, 300 * time.Millisecond, 100 * time.Millisecond},
		{60200 * time.Millisecond, 200 * time.Millisecond, 0},
	} {
		s := sitDown(t, game.FromLink, "1+0", "")
		s.moveAfter(0, 0)
		if inTime := s.after(test.wait, test.lag, s.move); inTime != (test.left > 0) {
			t.Errorf("%+v: in time is %v", test, inTime)
		} else if inTime {
			s.shows(test.left, 60*second)
		}
	}
}

func TestEachMoveHasItsDays(t *testing.T) {
	const day = 24 * time.Hour
	s := sitDown(t, game.FromLink, "3d", "")
	s.moveAfter(0, 0, 2*day, 2*day)
	s.now = s.now.Add(day)
	s.shows(2*day, 3*day)
	if s.Overdue(s.now.Add(2*day)) || !s.Overdue(s.now.Add(2*day+game.MaxLag)) || s.Policy().Claims {
		t.Errorf("the deadline is %v from now, and the policy %+v", s.Deadline().Sub(s.now), s.Policy())
	}
}

func TestWhatADeadlineEndsIn(t *testing.T) {
	for _, test := range []struct {
		source game.Source
		clock  string
		moves  int
		wait   time.Duration
		ended  game.Termination
		result engine.Outcome
	}{
		{game.FromLobby, "3+2", 0, 30 * second, game.Aborted, engine.Ongoing},
		{game.FromChallenge, "3+2", 1, 30 * second, game.Aborted, engine.Ongoing},
		{game.FromLobby, "2d", 1, 48 * time.Hour, game.Aborted, engine.Ongoing},
		{game.FromRoom, "3+2", 1, 90 * second, game.Absence, engine.FirstWins},
		{game.FromLobby, "3+2", 2, 180*second + game.MaxLag, game.OutOfTime, engine.SecondWins},
		{game.FromMenu, "1+0", 3, 60*second + game.MaxLag, game.OutOfTime, engine.FirstWins},
	} {
		s := sitDown(t, test.source, test.clock, "")
		s.moveAfter(make([]time.Duration, test.moves)...)
		wait := s.Deadline().Sub(s.now)
		s.Expire()
		if wait != test.wait || !s.Over() || s.Termination() != test.ended || s.Outcome() != test.result || !s.Deadline().IsZero() {
			t.Errorf("%+v: after %v it is %q, %v", test, wait, s.Termination(), s.Outcome())
		}
		if s.CanUndo(engine.First) == nil || s.CanMove(s.Position().Turn()) == nil {
			t.Errorf("%+v: it can go on", test)
		}
	}
}

func TestUndoPutsTheClocksBack(t *testing.T) {
	s := sitDown(t, game.FromMenu, "1+1", "")
	s.moveAfter(0, 0, 11*second, 21*second)
	s.after(5*second, 0, s.Undo)
	s.shows(50*second, 60*second)
	if s.CanRedo() == nil {
		t.Error("a move can be redone in no time")
	}
	s.after(7*second, 0, s.Resign)
	s.now = s.now.Add(time.Hour)
	s.shows(50*second, 53*second)
}

func TestTimeIsNeitherMadeNorLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		s := sitDown(t, game.FromLink, "0.5+1", "")
		s.moveAfter(0, 0)
		want := [2]time.Duration{30 * second, 30 * second}
		for !s.Over() {
			side, wait := s.Position().Turn(), time.Duration(random.IntN(5000))*time.Millisecond
			if inTime := s.after(wait, 0, s.move); inTime != (wait < want[side]) {
				t.Fatalf("with %v left, %v is in time: %v", want[side], wait, inTime)
			} else if !inTime {
				break
			}
			want[side] += second - wait
			s.shows(want[0], want[1])
		}
	}
}

func TestWhatTermsForbid(t *testing.T) {
	rated, room := sitDown(t, game.FromLobby, "3+2", ""), sitDown(t, game.FromRoom, "", "")
	rated.Terms.Rated = true
	rated.moveAfter(0)
	for want, err := range map[string]error{
		"no-undo": rated.Undo(engine.First), "claim-in-opening": rated.Claim(engine.First, true),
		"no-abort": room.Abort(engine.First), "no-claims": room.Claim(engine.First, true),
	} {
		if codeOf(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if rated.Policy().Help || !rated.Policy().Public || room.Policy().Public {
		t.Errorf("the policies are %+v and %+v", rated.Policy(), room.Policy())
	}
	rated.Invited[engine.Second] = true
	if succeeds(t, rated.Resign(engine.First)); !rated.Aborted() {
		t.Error("a rating can be given to someone who has not accepted the game")
	}
}
