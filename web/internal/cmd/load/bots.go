package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// bots has two bridged engines play --rounds rated games at 1+0, --players at a time, and
// kills the server once a third of them are over.
func bots(ctx context.Context, b *bench) error {
	lab := filepath.Join(b.scratch, "uttt-lab.exe")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", lab, "example.com/uttt/cmd/uttt-lab").CombinedOutput(); err != nil {
		return fmt.Errorf("build uttt-lab: %w\n%s", err, output)
	}
	s, err := b.newSite(ctx)
	if err != nil {
		return err
	}
	n := s.nodes[0]
	origin := *n.origin.Load()
	n.flags = append(n.flags, "--addr", strings.TrimPrefix(origin, "http://")) // so that it comes back where it was

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var logs [2]bytes.Buffer
	var bridges [2]*exec.Cmd
	for i, flags := range [][]string{nil, {"-challenge", "Bot0", "-count", strconv.Itoa(b.rounds), "-clock", "1+0", "-rated"}} {
		token, err := s.newToken(ctx, fmt.Sprint("Bot", i))
		if err != nil {
			return err
		}
		args := append([]string{"bot", "-site", origin, "-games", strconv.Itoa(b.players)}, flags...)
		bridges[i] = exec.CommandContext(ctx, lab, append(args, "--", lab, "ugi")...)
		bridges[i].Env, bridges[i].Stderr, bridges[i].WaitDelay = append(os.Environ(), "UTTT_TOKEN="+token), &logs[i], time.Second
	}
	results, err := bridges[1].StdoutPipe()
	if err := errors.Join(err, bridges[0].Start(), bridges[1].Start()); err != nil {
		return err
	}
	began, endings, played := time.Now(), map[string]int{}, 0
	for lines := bufio.NewScanner(results); lines.Scan(); {
		endings[lines.Text()[strings.LastIndexByte(lines.Text(), '\t')+1:]]++
		if played++; played == (b.rounds+2)/3 {
			n.kill()
			time.Sleep(b.interval)
			if err := n.start(ctx); err != nil {
				return err
			}
		}
	}
	if err := bridges[1].Wait(); err != nil {
		return fmt.Errorf("the challenger: %w\n%s", err, &logs[1])
	}
	stop()
	_ = bridges[0].Wait() // which reports that it was stopped
	b.report("%d games in %v, %d at a time, with the server down for %v after kill -9", played, time.Since(began).Round(time.Second), b.players, b.interval)
	b.target(endings["board"] == b.rounds, "every game is played out on the board: %v", endings)
	faults := regexp.MustCompile(`game \w+.*`).FindAllString(logs[0].String()+logs[1].String(), -1)
	b.target(len(faults) == 0, "%d times an engine failed or a move was refused %q", len(faults), faults[:min(len(faults), 3)])
	return nil
}

// newToken signs up, and makes an API token.
func (s *site) newToken(ctx context.Context, username string) (string, error) {
	c := newClient(s.origin)
	c.plain = true
	if _, err := c.send(ctx, "/signup", url.Values{"username": {username}, "password": {rand.Text()}}); err != nil {
		return "", err
	}
	if _, err := c.send(ctx, "/account/tokens", url.Values{"name": {"trial"}}); err != nil {
		return "", err
	}
	page, err := c.text(ctx, "/account/tokens")
	return regexp.MustCompile(`uttt_[0-9a-f]+`).FindString(page), err
}
