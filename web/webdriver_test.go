package web_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A driver sends a WebDriver command to a browser, and returns the answer's value.
type driver func(c command, parameters map[string]any) (json.RawMessage, error)

// A command has a path in WebDriver's HTTP, and a name in Firefox's own protocol.
type command struct{ path, name string }

var (
	navigate = command{"/url", "Navigate"}
	execute  = command{"/execute/sync", "ExecuteScript"}
	perform  = command{"/actions", "PerformActions"}
)

// launch starts a program for the length of a test, with a home directory of its own.
func launch(t *testing.T, env []string, name string, args ...string) (output *bufio.Reader) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		missing(t, err)
	}
	// Not t.TempDir, which fails a test if a browser's last process is still writing to it.
	home, err := os.MkdirTemp("", "uttt-browser")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = home, append([]string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, env...), time.Second
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	t.Cleanup(func() {
		if cmd.Process != nil {
			_, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() // it ends by the signal
		}
		_ = os.RemoveAll(home)
	})
	if err != nil {
		t.Fatal(err)
	}
	return bufio.NewReader(stdout)
}

func freeAddress(t *testing.T) (address, port string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String(), fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func dialWhenUp(t *testing.T, address string) net.Conn {
	t.Helper()
	for deadline := time.Now().Add(2 * patience); ; time.Sleep(50 * time.Millisecond) {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			t.Cleanup(func() { _ = conn.Close() })
			return conn
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// firefox speaks Marionette, since Debian has no geckodriver to translate.
func firefox(t *testing.T) driver {
	address, port := freeAddress(t)
	profile := t.TempDir()
	preferences := `user_pref("marionette.port", ` + port + `); user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		t.Fatal(err)
	}
	launch(t, nil, "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	conn := dialWhenUp(t, address)
	answers := bufio.NewReader(conn)
	receive := func(into any) error {
		var length int64
		if _, err := fmt.Fscanf(answers, "%d:", &length); err != nil {
			return err
		}
		return json.NewDecoder(io.LimitReader(answers, length)).Decode(into)
	}
	send := func(c command, parameters map[string]any) (json.RawMessage, error) {
		request, _ := json.Marshal([]any{0, 1, "WebDriver:" + c.name, parameters})
		_ = conn.SetDeadline(time.Now().Add(2 * patience))
		if _, err := fmt.Fprintf(conn, "%d:%s", len(request), request); err != nil {
			return nil, err
		}
		var failure any
		var result struct{ Value json.RawMessage }
		if err := receive(&[]any{new(int), new(int), &failure, &result}); err != nil || failure == nil {
			return result.Value, err
		}
		return nil, fmt.Errorf("%s: %v", c.name, failure)
	}
	if err := receive(new(any)); err != nil { // its greeting
		t.Fatal(err)
	}
	if _, err := send(command{name: "NewSession"}, map[string]any{}); err != nil {
		t.Fatal(err)
	}
	return send
}

// webKit is Safari's engine, which needs a display.
func webKit(t *testing.T) driver {
	display, err := launch(t, nil, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x900x24").ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	address, port := freeAddress(t)
	launch(t, []string{"DISPLAY=:" + strings.TrimSpace(display), "WEBKIT_DISABLE_COMPOSITING_MODE=1"}, "WebKitWebDriver", "--port="+port)
	_ = dialWhenUp(t, address).Close()
	client, session := &http.Client{Timeout: 2 * patience, Transport: &http.Transport{DisableKeepAlives: true}}, "http://"+address+"/session"
	ask := func(method, path string, parameters map[string]any) (json.RawMessage, error) {
		body, _ := json.Marshal(parameters)
		request, _ := http.NewRequest(method, session+path, bytes.NewReader(body))
		response, err := client.Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		var result struct{ Value json.RawMessage }
		if err := json.NewDecoder(response.Body).Decode(&result); err != nil || response.StatusCode == http.StatusOK {
			return result.Value, err
		}
		return nil, fmt.Errorf("%s: %s", path, result.Value)
	}
	var started struct{ SessionID string }
	answer, err := ask(http.MethodPost, "", map[string]any{"capabilities": map[string]any{}})
	if err != nil || json.Unmarshal(answer, &started) != nil {
		t.Fatal(string(answer), err)
	}
	session += "/" + started.SessionID
	t.Cleanup(func() { _, _ = ask(http.MethodDelete, "", map[string]any{}) }) // which closes the browser
	return func(c command, parameters map[string]any) (json.RawMessage, error) {
		return ask(http.MethodPost, c.path, parameters)
	}
}
