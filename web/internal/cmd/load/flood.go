package main

import (
	"context"
	"math/rand/v2"
	"net/url"
	"time"
)

// flood finds how many moves a second Medium can answer, and offers ten times as many
// from --players addresses, as far as the CPU that it shares with the server allows. Each
// is a plain post, which stays in hand until its answer.
func flood(ctx context.Context, b *bench) error {
	s, err := b.newSite(ctx, behindProxy...)
	if err != nil {
		return err
	}
	var forms []string
	for range 200 {
		forms = append(forms, url.Values{"level": {"medium"}, "moves": {randomOpening(1 + 2*rand.N(15)).String()}}.Encode())
	}
	players := func() *script {
		return &script{site: s, path: "/games", form: func() string { return forms[rand.N(len(forms))] }, address: nthAddress}
	}

	probe, probeTime := players(), b.duration/5
	probing, stop := context.WithTimeout(ctx, probeTime)
	defer stop()
	probe.run(ctx, probing, 64, 0)
	capacity := float64(max(1, probe.accepted.count())) / probeTime.Seconds()

	crowd, megabytes := players(), make(chan float64)
	flooding, stop := context.WithTimeout(ctx, b.duration)
	defer stop()
	go func() { megabytes <- s.peakMegabytes(flooding) }()
	crowd.run(ctx, flooding, b.players, time.Duration(float64(b.players)/(float64(b.factor)*capacity)*float64(time.Second)))

	offered := float64(crowd.accepted.count()+crowd.refused.count()) / b.duration.Seconds()
	b.report("the site answers %.0f moves a second, and the driver managed to offer %.1f times that: %v", capacity, offered/capacity, &crowd.statuses)
	peak := <-megabytes
	b.target(0 < peak && peak < 600, "a node's most memory: %.0f MB", peak)
	b.target(crowd.statuses.count("503") > 0 && crowd.statuses.count(errNoReply.Error()) == 0, "refused: %v", &crowd.refused)
	b.report("accepted and answered: %v", &crowd.accepted)
	return nil
}

// peakMegabytes samples a node's memory until ctx ends.
func (s *site) peakMegabytes(ctx context.Context) (peak float64) {
	for running := true; running; {
		running = sleep(ctx, 250*time.Millisecond)
		if now, err := s.metrics(); err == nil {
			peak = max(peak, now[residentBytes]/1e6/float64(len(s.nodes)))
		}
	}
	return peak
}
