package pgtest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Pooled returns the URL of an empty database behind a PgBouncer in session mode,
// which gives all its clients so many connections between them.
func Pooled(t testing.TB, connections int) string {
	t.Helper()
	c, url := Shared(t), Database(t)
	inSbin, _ := exec.LookPath("/usr/sbin/pgbouncer") // Debian keeps it off most users' PATH
	port := 6000 + c.databases.Add(1)                 // which only names its socket
	users, settings := filepath.Join(c.dir, "users"), filepath.Join(c.dir, fmt.Sprint(port, ".ini"))
	require(t, os.WriteFile(users, []byte(`"uttt" ""`), 0o644))
	require(t, os.WriteFile(settings, fmt.Appendf(nil, "[databases]\n* = host=%s port=5432\n[pgbouncer]\n"+
		"unix_socket_dir = %[1]s\nlisten_port = %d\nauth_type = trust\nauth_file = %s\npool_mode = session\ndefault_pool_size = %d\n",
		c.dir, port, users, connections), 0o644))
	pooler := exec.CommandContext(t.Context(), cmp.Or(inSbin, "pgbouncer"), settings)
	pooler.Dir, pooler.SysProcAttr = c.dir, c.owner
	require(t, pooler.Start())
	t.Cleanup(func() { _ = pooler.Wait() }) // the test's context has killed it

	var err error
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, err = os.Stat(filepath.Join(c.dir, fmt.Sprint(".s.PGSQL.", port))); err == nil {
			break
		}
	}
	require(t, err)
	return strings.Replace(url, "port=5432", fmt.Sprint("port=", port), 1)
}
