// Package pgtest runs a throwaway PostgreSQL cluster for tests and trials. The
// cluster listens only on a socket in a private directory.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
)

var errMissing = errors.New("PostgreSQL's server is not installed (on Debian: apt install postgresql)")

// A Cluster is a PostgreSQL server with its own files.
type Cluster struct {
	programs, dir string
	owner         *syscall.SysProcAttr
	server        *exec.Cmd
	databases     atomic.Int64
}

// New makes a cluster and starts it.
func New() (*Cluster, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "uttt-pg")
	if err != nil {
		return nil, err
	}
	c := &Cluster{programs: programs, dir: dir}
	if err := c.create(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func findPrograms() (dir string, err error) {
	// Debian keeps them off the PATH.
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		return "", errMissing
	}
	return filepath.Dir(initdb), nil
}

func (c *Cluster) create() (err error) {
	if c.owner, err = handOver(c.dir); err != nil {
		return err
	}
	initdb := c.command("initdb", "--username=uttt", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return c.Start()
}

func (c *Cluster) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(c.programs, program), append([]string{"-D", filepath.Join(c.dir, "data")}, args...)...)
	cmd.Dir, cmd.SysProcAttr = c.dir, c.owner
	return cmd
}

// Start starts a stopped cluster and waits until it answers.
func (c *Cluster) Start() error {
	log, err := os.Create(filepath.Join(c.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	server := c.command("postgres", "-k", c.dir, "-p", "5432", "-c", "listen_addresses=")
	server.Stderr = log
	if err := server.Start(); err != nil {
		return err
	}
	c.server = server
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = c.exec(`SELECT 1`); err == nil {
			return nil
		}
	}
	output, _ := os.ReadFile(log.Name())
	return fmt.Errorf("PostgreSQL did not start: %w\n%s", err, output)
}

// Stop shuts the cluster down, breaking off its sessions.
func (c *Cluster) Stop() error { return c.end(syscall.SIGINT) }

// Crash ends the cluster at once, so that it must recover from its log.
func (c *Cluster) Crash() error { return c.end(syscall.SIGQUIT) }

func (c *Cluster) end(signal os.Signal) error {
	server := c.server
	if c.server = nil; server == nil {
		return nil
	}
	if err := server.Process.Signal(signal); err != nil {
		return err
	}
	return server.Wait()
}

// Close ends the cluster and removes its files.
func (c *Cluster) Close() error { return errors.Join(c.Crash(), os.RemoveAll(c.dir)) }

// NewDatabase returns the URL of an empty database.
func (c *Cluster) NewDatabase() (string, error) {
	name := fmt.Sprint("uttt", c.databases.Add(1))
	return c.url(name), c.exec(`CREATE DATABASE ` + name)
}

func (c *Cluster) url(database string) string {
	return "postgres://uttt@/" + database + "?port=5432&host=" + url.QueryEscape(c.dir)
}

func (c *Cluster) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, c.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
