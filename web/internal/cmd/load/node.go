package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// A node is a uttt process. Each start takes a free port.
type node struct {
	program, log string
	flags        []string
	process      *exec.Cmd
	origin       atomic.Pointer[string] // nil while it is down
	metricsURL   string
}

func (n *node) start(ctx context.Context) error {
	log, err := os.Create(n.log)
	if err != nil {
		return err
	}
	defer log.Close()
	process := exec.CommandContext(ctx, n.program, append([]string{"--addr", "127.0.0.1:0", "--metrics-addr", "127.0.0.1:0"}, n.flags...)...)
	process.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "UTTT_") })
	process.Stderr = log
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	n.process = process
	var origin string
	if _, err := fmt.Fscanf(bufio.NewReader(output), "Play at %s\nMetrics at %s\n", &origin, &n.metricsURL); err != nil {
		n.kill()
		said, _ := os.ReadFile(n.log)
		return fmt.Errorf("uttt did not start: %s", said)
	}
	n.origin.Store(&origin)
	return nil
}

// kill is kill -9.
func (n *node) kill() {
	if n.process != nil {
		_ = n.process.Process.Kill() // it may have ended already
		n.origin.Store(nil)
		_ = n.process.Wait() // which reports the kill
		n.process = nil
	}
}

// A site is the nodes that share a database.
type site struct {
	database
	nodes []*node
}

// origin picks a node at random, like a proxy with no sticky routing. It fails as
// a connection would if that node is down.
func (s *site) origin() (string, error) {
	if origin := s.nodes[rand.N(len(s.nodes))].origin.Load(); origin != nil {
		return *origin, nil
	}
	return "", errNoReply
}

// metrics adds up the nodes' metrics, under their names with and without labels.
func (s *site) metrics() (map[string]float64, error) {
	sums := map[string]float64{}
	for _, n := range s.nodes {
		response, err := (&http.Client{Timeout: patience}).Get(n.metricsURL)
		if err != nil {
			return nil, err
		}
		lines := bufio.NewScanner(response.Body)
		for lines.Scan() {
			space := strings.LastIndexByte(lines.Text(), ' ')
			value, err := strconv.ParseFloat(lines.Text()[space+1:], 64)
			if err != nil || space < 0 {
				continue // a comment
			}
			series := lines.Text()[:space]
			sums[series] += value
			if name, _, labelled := strings.Cut(series, "{"); labelled {
				sums[name] += value
			}
		}
		response.Body.Close()
		if err := lines.Err(); err != nil {
			return nil, err
		}
	}
	return sums, nil
}

// The metrics that the trials read.
const (
	cpuSeconds      = "process_cpu_seconds_total"
	residentBytes   = "process_resident_memory_bytes"
	openStreams     = "uttt_open_streams"
	hardSearches    = `uttt_searches_total{queue="hard_answer"}`
	hardSeconds     = `uttt_search_seconds_total{queue="hard_answer"}`
	analysisSeconds = `uttt_search_seconds_total{queue="analysis"}`
)
