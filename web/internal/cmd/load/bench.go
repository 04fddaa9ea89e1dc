package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/uttt/web/internal/pgtest"
)

// A bench owns the processes and files of a trial, and prints its report.
type bench struct {
	settings
	out     io.Writer
	missed  bool
	cluster *pgtest.Cluster
	// scratch holds the program and its logs, and data the SQLite databases.
	scratch, data string
	started       []*node
}

func newBench(ctx context.Context, s settings, out io.Writer) (*bench, error) {
	b := &bench{settings: s, out: out}
	if err := b.prepare(ctx); err != nil {
		return nil, errors.Join(err, b.close())
	}
	return b, nil
}

func (b *bench) prepare(ctx context.Context) (err error) {
	if b.scratch, err = os.MkdirTemp("", "uttt-load"); err != nil {
		return err
	}
	if b.data, err = os.MkdirTemp(b.dir, "uttt-data"); err != nil {
		return err
	}
	if b.program == "" {
		if b.program, err = build(ctx, b.scratch); err != nil {
			return err
		}
	}
	if b.postgres {
		b.cluster, err = pgtest.New()
	}
	return err
}

func build(ctx context.Context, dir string) (program string, err error) {
	program = filepath.Join(dir, "uttt.exe") // a name that runs on every system
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", program, "example.com/uttt/cmd/uttt").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build uttt: %w\n%s", err, output)
	}
	return program, nil
}

func (b *bench) close() (err error) {
	for _, n := range b.started {
		n.kill()
	}
	if b.cluster != nil {
		err = b.cluster.Close()
	}
	return errors.Join(err, os.RemoveAll(b.data), os.RemoveAll(b.scratch))
}

// newSite starts the nodes of an empty site.
func (b *bench) newSite(ctx context.Context, flags ...string) (*site, error) {
	return b.newSiteOf(ctx, b.program, flags...)
}

func (b *bench) newSiteOf(ctx context.Context, program string, flags ...string) (*site, error) {
	db, err := b.newDatabase()
	if err != nil {
		return nil, err
	}
	s := &site{database: db}
	for range b.nodes {
		log := filepath.Join(b.scratch, fmt.Sprint("log", len(b.started)))
		n := &node{program: program, log: log, flags: append(db.flags(), flags...)}
		s.nodes, b.started = append(s.nodes, n), append(b.started, n)
		if err := n.start(ctx); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (b *bench) report(format string, args ...any) {
	fmt.Fprintf(b.out, "        "+format+"\n", args...)
}

// target reports a figure that has one.
func (b *bench) target(met bool, format string, args ...any) {
	verdict := "met     "
	if !met {
		b.missed, verdict = true, "MISSED  "
	}
	fmt.Fprintf(b.out, verdict+format+"\n", args...)
}
