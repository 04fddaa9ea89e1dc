package web_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// asLab, as the first argument, makes the test binary uttt-lab.
const asLab = "uttt-lab"

func labCommand(args ...string) []string { return append([]string{os.Args[0], asLab}, args...) }

var quickEngine = labCommand("ugi", "-level", "1", "-limit-strength")

// A bot is a program in another process.
type bot struct {
	*exec.Cmd
	out, log bytes.Buffer
}

// runBot signs up, runs a command with the account's token, and waits until the bot is online.
func (s *site) runBot(username string, command ...string) *bot {
	s.t.Helper()
	b := &bot{Cmd: exec.CommandContext(s.t.Context(), command[0], command[1:]...)}
	b.Env = append(os.Environ(), "UTTT_TOKEN="+s.client().signUp(username).token(), "no_proxy=127.0.0.1")
	b.Stdout, b.Stderr, b.WaitDelay = &b.out, &b.log, time.Second
	if err := b.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		if _ = b.Wait(); s.t.Failed() {
			s.t.Logf("%s said:\n%s%s", username, &b.log, &b.out)
		}
	})
	anyone := s.program("")
	for deadline := time.Now().Add(patience); !strings.Contains(anyone.ok("GET /bots").of("bots"), username+"[bot]"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s did not come online", username)
		}
	}
	return b
}

func (s *site) bridge(username string, flags []string, engine []string) *bot {
	s.t.Helper()
	return s.runBot(username, slices.Concat(labCommand("bot", "--site", s.url), flags, []string{"--"}, engine)...)
}

// said stops the bot, and returns its log.
func (b *bot) said() string {
	_ = b.Process.Kill()
	_ = b.Wait()
	return b.log.String()
}

// playOut challenges a bot, and plays the first legal move until the game ends. between
// is called before each, with the number of moves so far.
func (p *program) playOut(bot string, between func(ply int), wish ...any) (g value) {
	p.t.Helper()
	hears := p.follow("/events")
	id := p.ask(http.StatusCreated, "POST /challenges", append(wish, "username", bot)...).of("id")
	game := "GET /games/" + hears(id+" paired", "challenge.id", "challenge.status").of("challenge.game")
	for deadline := time.Now().Add(2 * patience); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if g = p.ok(game); g.of("over") == "true" {
			break
		} else if g.of("your_turn") == "true" {
			between(len(g.at("moves").list()))
			p.on(g, "moves", "move", g.of("legal.0"))
		}
	}
	equal(p.t, "how it ended", g.of("termination"), "board")
	return g
}

func TestTheManualsBotPlaysAGame(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil {
		missing(t, err)
	}
	_, sample, _ := strings.Cut(string(must(os.ReadFile("../docs/bots.md"))(t)), "```python\n")
	sample, _, _ = strings.Cut(sample, "```")
	s := newSite(t, unlimited)
	s.runBot("Ada", "python3", "-c", sample, s.url)
	s.client().get("/people").want(http.StatusOK, "Ada[bot]")
	g := s.player("ann").playOut("Ada", func(int) {}, "clock", "3+2")
	s.client().get("/g/"+g.of("id")).want(http.StatusOK, "Ada[bot]")
}

func TestTwoBridgesPlayEachOtherThroughARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t, unlimited)
	s.bridge("Ada", []string{"-from", "bots"}, quickEngine)
	ann := s.player("ann")
	hears := ann.follow("/events")
	ann.ask(http.StatusCreated, "POST /challenges", "username", "Ada")
	hears("declined", "challenge.status")

	challenger := s.bridge("Bea", []string{"-challenge", "Ada", "-count", "4", "-clock", "5+0", "-rated"}, quickEngine)
	for deadline := time.Now().Add(patience); ann.ok("GET /users/Bea").of("playing") == "[]" && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	s.stop()
	s.start()
	if err := challenger.Wait(); err != nil || strings.Count(challenger.out.String(), "\tboard\n") != 4 || !strings.Contains(challenger.log.String(), "reconnecting") {
		t.Errorf("the challenger ended with %v", err)
	}
	anyone := s.program("")
	equal(t, "the bots", len(anyone.ok("GET /leaderboard?bots=true").at("players").list()), 2)
	equal(t, "the people", anyone.ok("GET /leaderboard").of("players"), "[]")
}

// shell is an engine that answers go by running a command.
func shell(t *testing.T, onGo string) []string {
	if _, err := exec.LookPath("sh"); err != nil {
		missing(t, err)
	}
	return []string{"sh", "-c", `while read -r word rest; do case $word in ugi) echo ugiok;; isready) echo readyok;; go) ` + onGo + `;; esac; done`}
}

func TestTheBridgeOutlivesABadEngine(t *testing.T) {
	t.Parallel()
	s := newSite(t, unlimited)
	// It hangs once, and from then on has its usual fault.
	hang := fmt.Sprintf(`mkdir %q 2>/dev/null && continue; `, filepath.Join(t.TempDir(), "hung"))
	for i, engine := range [][2]string{{"exit 1", "the engine stopped"}, {"echo bestmove 0", "not legal"}, {hang + "exit", "did not answer in time"}} {
		name := "Bot" + strings.Repeat("z", i)
		b := s.bridge(name, []string{"-variants", "classic"}, shell(t, engine[0]))
		s.player("for"+name).playOut(name, func(int) {}, "variant", "classic", "clock", "0.25+0")
		if said := b.said(); !strings.Contains(said, engine[1]) {
			t.Errorf("for %q it said %s", engine[0], said)
		}
	}
}

func TestTheBridgeRunsAndResumesACodinGameBot(t *testing.T) {
	t.Parallel()
	// It notes what it is told of its opponent, plays the last move offered, and crashes when asked to.
	dir := t.TempDir()
	engine := shell(t, "")
	engine[2] = fmt.Sprintf(`cd %q; : >told; while read -r last; do rmdir crash 2>/dev/null && exit; echo $last >>told; read -r n
		while [ $n -gt 0 ]; do read -r move; n=$((n-1)); done; echo $move with a remark; done`, dir)
	s := newSite(t, unlimited)
	b := s.bridge("Ada", []string{"-codingame"}, engine)
	g := s.player("ann").playOut("Ada", func(ply int) {
		if ply/2 == 4 {
			_ = os.Mkdir(filepath.Join(dir, "crash"), 0o700)
		}
	}, "variant", "ultimate-count")
	if said := b.said(); strings.Count(said, ", move ") != 1 {
		t.Errorf("it should have failed just once: %s", said)
	}
	want, moves := "", g.at("moves").list()
	for ply := range moves {
		var board, square int
		switch botsTurn := (ply%2 == 0) == (g.of("you") == "o"); {
		case botsTurn && ply == 0:
			want += "-1 -1\n"
		case botsTurn:
			must(fmt.Sscanf(moves[ply-1].any.(string), "%d-%d", &board, &square))(t)
			want += fmt.Sprintln((board-1)/3*3+(square-1)/3, (board-1)%3*3+(square-1)%3)
		}
	}
	equal(t, "what it was told", string(must(os.ReadFile(filepath.Join(dir, "told")))(t)), want)
}

func TestBotsKeepOutOfPairingAndJoinRoomsThatAllowThem(t *testing.T) {
	s := newSite(t, unlimited)
	ada, host := s.player("Ada"), s.client()
	equal(t, "the bot", ada.ok("POST /me/bot").of("username", "bot"), "Ada[bot] true")
	ada.refused(http.StatusForbidden, "bots-do-not-seek", "POST /seeks", "clock", "3+2")
	room := host.post("/rooms", "name", "Club").location()
	path := "/rooms/" + strings.TrimPrefix(room, "/r/")
	ada.refused(http.StatusForbidden, "no-bots-here", "POST "+path+"/join")
	host.post(room+"/settings", "name", "Club", "bots", "1").want(http.StatusSeeOther)
	ada.ok("POST " + path + "/join")
	hears := ada.follow("/events")
	hears("ready", "type")
	s.client().post(room+"/join", "name", "Ann").want(http.StatusSeeOther)
	host.post(room+"/start", "format", "round-robin", "variant", "classic").want(http.StatusSeeOther)
	ada.on(hears("room", "game.source").at("game"), "resign")
	equal(t, "the standings", s.program("").ok("GET "+path+"/standings").of("standings.0.name", "standings.0.points", "standings.1.name"), "Ann 1 Ada[bot]")
	ada.refused(http.StatusNotFound, "no-room", "GET /rooms/zzzzzz/standings")
}
