package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the tests run this binary as the program itself.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_UTTT") != "" {
		main()
		return
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "UTTT_") {
			os.Unsetenv(name)
		}
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text, phrase string) {
	t.Helper()
	if !strings.Contains(text, phrase) {
		t.Fatalf("no %q in %s", phrase, text)
	}
}

func program(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "RUN_AS_UTTT=1")
	return cmd
}

// command runs the program in this process, and returns its output and error.
func command(t *testing.T, args ...string) string {
	var output strings.Builder
	if err := run(t.Context(), args, &output, &output); err != nil {
		output.WriteString("error: " + err.Error())
	}
	return output.String()
}

// A server is the running program, and one browser that outlasts its restarts.
type server struct {
	t       *testing.T
	dir     string
	process *exec.Cmd
	addr    string
	log     bytes.Buffer // to read once the process has ended
	browser http.Client
}

func newServer(t *testing.T, flags ...string) *server {
	jar, _ := cookiejar.New(nil)
	s := &server{t: t, dir: t.TempDir(), browser: http.Client{Jar: jar, Timeout: time.Minute}}
	s.start(flags...)
	return s
}

func (s *server) start(flags ...string) {
	process := program(s.t, append([]string{"--addr", "127.0.0.1:0", "--data", s.dir}, flags...)...)
	process.Stderr = &s.log
	output, err := process.StdoutPipe()
	check(s.t, err)
	check(s.t, process.Start())
	s.t.Cleanup(func() { _ = process.Wait() }) // the test's context has killed it
	line, _ := bufio.NewReader(output).ReadString('\n')
	addr, started := strings.CutPrefix(strings.TrimSpace(line), "Play at http://")
	if !started {
		s.t.Fatal(process.Wait(), line, &s.log)
	}
	s.process, s.addr = process, addr
}

func (s *server) kill() {
	check(s.t, s.process.Process.Kill())
	_ = s.process.Wait() // which reports the kill
}

// send posts a form as htmx does, or gets the path if the form is empty.
func (s *server) send(path, form string) *http.Response {
	s.t.Helper()
	request, err := http.NewRequest(http.MethodGet, "http://"+s.addr+path, strings.NewReader(form))
	check(s.t, err)
	if form != "" {
		request.Method = http.MethodPost
		request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Hx-Request": {"true"}}
	}
	response, err := s.browser.Do(request)
	check(s.t, err)
	return response
}

func (s *server) want(status int, path, form string) (body string) {
	s.t.Helper()
	response := s.send(path, form)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.t, err)
	if response.StatusCode != status {
		s.t.Fatalf("%s got %s: %s", path, response.Status, text)
	}
	return string(text)
}

func (s *server) create(form string) (game string) {
	response := s.send("/games", form)
	defer response.Body.Close()
	return response.Header.Get("HX-Replace-Url")
}

// watch opens a game's stream, and reads it up to a phrase.
func (s *server) watch(game, phrase string) io.Reader {
	s.t.Helper()
	response := s.send(game+"/events", "")
	s.t.Cleanup(func() { response.Body.Close() })
	for lines := bufio.NewReader(response.Body); ; {
		line, err := lines.ReadString('\n')
		if check(s.t, err); strings.Contains(line, phrase) {
			return lines
		}
	}
}

func TestKillLosesNeitherAMoveNorItsAnswer(t *testing.T) {
	s := newServer(t)
	game := s.create("level=easy")
	s.want(http.StatusOK, game+"/move", "move=5-3&version=0")
	s.kill() // within the pause before the answer

	s.start()
	s.watch(game, `data-ply="2"`)
	contains(t, s.want(http.StatusOK, game+"/record", ""), "1. 5-3 3-")
	s.want(http.StatusOK, game+"/undo", "version=2") // the cookie still holds the seat
}

func TestShutdownFinishesRequestsAndEndsStreams(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	s := newServer(t, "--log-level", "debug", "--log-json")
	game := s.create("opponent=friend")
	stream := s.watch(game, `data-ply="0"`)

	// "100 Continue" shows that a handler is waiting for this request's body.
	conn, err := net.Dial("tcp", s.addr)
	check(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, "POST /games HTTP/1.1\r\nHost: uttt\r\nExpect: 100-continue\r\nContent-Length: 15\r\n"+
		"Content-Type: application/x-www-form-urlencoded\r\n\r\n")
	check(t, err)
	replies := bufio.NewReader(conn)
	status := func() int {
		response, err := http.ReadResponse(replies, nil)
		check(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	status()

	check(t, s.process.Process.Signal(syscall.SIGTERM))
	_, err = io.ReadAll(stream)
	check(t, err)
	_, err = io.WriteString(conn, "opponent=friend")
	check(t, err)
	if got := status(); got != http.StatusSeeOther {
		t.Errorf("the request in progress got %d", got)
	}
	check(t, s.process.Wait())

	log := s.log.String()
	contains(t, log, `"route":"GET /g/{id}/events"`)
	for line := range strings.Lines(log) {
		cookie := s.browser.Jar.Cookies(&url.URL{Scheme: "http", Host: s.addr})[0].Value
		if !json.Valid([]byte(line)) || strings.Contains(line, game[len("/g/"):]) || strings.Contains(line, cookie) {
			t.Errorf("logged %s", line)
		}
	}
}

func TestBusyPortIsExplained(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	for _, name := range []string{"--addr", "--metrics-addr"} {
		cmd := program(t, "--data", t.TempDir(), "--addr", "127.0.0.1:0", name, taken.Addr().String())
		output, _ := cmd.CombinedOutput()
		contains(t, string(output), "is already in use: stop the program that has it, or choose another port with "+name)
		if code := cmd.ProcessState.ExitCode(); code != 1 {
			t.Errorf("exit code %d", code)
		}
	}
}

func TestBadArgumentsAreExplained(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("UTTT_ADDR", "127.0.0.1:0")
	t.Setenv("UTTT_DATA", dir)
	t.Setenv("UTTT_ACME_URL", "https://127.0.0.1:0")
	t.Setenv("UTTT_HTTP_ADDR", "127.0.0.1:0")
	check(t, os.WriteFile("file", nil, 0o600))
	for args, want := range map[string]string{
		"--port 80":                             "not defined: -port",
		"--addr 8080":                           "is not HOST:PORT",
		"--metrics-addr :99999":                 "is not HOST:PORT",
		"--rate-limit many":                     `"many"`,
		"--rate-limit -1":                       "--rate-limit must be",
		"--workers 1000":                        "--workers must be",
		"--expire-days -1":                      "--expire-days must be",
		"--log-level loud":                      `"loud"`,
		"--trusted-proxies 10.0.0.0/8,nginx":    `"nginx" is not an address`,
		"--public-url example.com":              "is not an address without a path",
		"--domain localhost":                    "is not a public host name",
		"--domain https://uttt.test":            "is not a public host name",
		"--domain 127.0.0.1":                    "is not a public host name",
		"--domain uttt.test --acme-url pebble":  "address of an ACME directory",
		"--domain uttt.test --http-addr 80":     "is not HOST:PORT",
		"--data file/below":                     "create the data directory",
		"--database-url mysql://a:s3cret@h/db":  "must start with postgres://",
		"--database-url postgres://a:s3cret%@/": "the database URL is unreadable",
		"postgres://a:s3cret@h/db":              "needs a flag",
		"serve":                                 `unknown command "serve"`,
		"health now":                            "takes only flags",
		"backup":                                "takes one file",
		"backup out.db":                         "there is no database",
		"backup out.db --database-url s3cret":   "use pg_dump",
		"restore file":                          "cannot be read as a database",
		"copy":                                  "--database-url",
	} {
		got := command(t, strings.Fields(args)...)
		if !strings.HasPrefix(got, "error: ") || !strings.Contains(got, want) || strings.Contains(got, "s3cret") {
			t.Errorf("uttt %s: %s", args, got)
		}
	}
}

func TestFlagsOverrideTheEnvironment(t *testing.T) {
	t.Setenv("UTTT_WORKERS", "3")
	t.Setenv("UTTT_RATE_LIMIT", "lots")
	t.Setenv("UTTT_TRUSTED_PROXIES", "::1, 10.0.0.0/8")
	t.Setenv("UTTT_VERSION", "v1.2.3")
	contains(t, command(t, "--version"), `invalid value "lots" for UTTT_RATE_LIMIT`)
	o := newOptions()
	_, err := o.parse([]string{"--rate-limit", "0"})
	if check(t, err); o.Workers != 3 || o.RateLimit != 0 || len(o.TrustedProxies) != 2 {
		t.Errorf("got %+v", o.Config)
	}
}

func TestVersionAndHelp(t *testing.T) {
	contains(t, command(t, "--version"), runtime.Version())
	help := command(t, "--help")
	manual, err := os.ReadFile("../../docs/hosting.md")
	check(t, err)
	newOptions().flags.VisitAll(func(f *flag.Flag) {
		if !strings.Contains(help, "-"+f.Name) || !bytes.Contains(manual, []byte("| `--"+f.Name)) {
			t.Errorf("--%s is missing from the help or from the manual's table", f.Name)
		}
	})
}

func TestHealthAsksTheServer(t *testing.T) {
	s := newServer(t)
	if got := command(t, "health", "--addr", s.addr); got != "" {
		t.Error(got)
	}
	mute, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer mute.Close()
	go func() {
		if conn, err := mute.Accept(); err == nil {
			conn.Close()
		}
	}()
	contains(t, command(t, "health", "--addr", mute.Addr().String()), "error: ")
}

func TestHealthFollowsTheServersOwnAddress(t *testing.T) {
	t.Setenv("UTTT_ADDR", "127.0.0.1:0") // as the image has one that --addr overrides
	t.Setenv("UTTT_ADDR_FILE", filepath.Join(t.TempDir(), "address"))
	s := newServer(t)
	if got := command(t, "health"); got != "" {
		t.Error(got)
	}
	contains(t, command(t, "health", "--addr", "127.0.0.1:0"), "error: ")
	s.kill()
	contains(t, command(t, "health"), "error: ")
}

func TestASecondServerOnADirectoryIsRefusedUntilTheFirstDies(t *testing.T) {
	s := newServer(t)
	contains(t, command(t, "--addr", "127.0.0.1:0", "--data", s.dir), "error: another uttt server is using "+s.dir)
	s.kill()
	s.start()
	s.want(http.StatusOK, "/readyz", "")
}

func TestBackupOfARunningServerRestores(t *testing.T) {
	s, file := newServer(t), filepath.Join(t.TempDir(), "backup.db")
	game := s.create("opponent=friend&move=5-5")
	contains(t, command(t, "backup", file, "--data", s.dir), "Backed up")
	s.want(http.StatusOK, game+"/move", "move=5-1&version=1")
	s.kill()

	contains(t, command(t, "restore", file, "--data", s.dir), "exists")
	s.dir = t.TempDir()
	contains(t, command(t, "--data", s.dir, "restore", file), "Restored")
	s.start()
	s.want(http.StatusOK, game+"/move", "move=5-2&version=1")
	contains(t, s.want(http.StatusOK, game+"/record", ""), "1. 5-5 5-2")
}
