package book

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"example.com/uttt/engine"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/ultimate"
)

func TestTheShippedBookValuesEveryMoveForFourPlies(t *testing.T) {
	if len(shippedFile) > 1<<20 {
		t.Errorf("the book takes %d bytes", len(shippedFile))
	}
	level := map[string]engine.Position{"": ultimate.Start()}
	for range 4 {
		next := map[string]engine.Position{}
		for _, p := range level {
			lines := Lines(p)
			if len(lines) != len(p.Moves()) {
				t.Fatalf("%v has %d lines for %d moves", p, len(lines), len(p.Moves()))
			}
			if own := shipped()[symmetry.Of(p).Key]; own.Value != lines[0].Value {
				t.Errorf("%v is worth %v, but its best move %v", p, own.Value, lines[0].Value)
			}
			for _, line := range lines {
				at := p
				for i, m := range line.Moves {
					var err error
					if at, err = at.Play(m); err != nil {
						t.Fatalf("a line of %v is illegal: %v", p, err)
					} else if i == 0 {
						next[symmetry.Of(at).Key] = at
					}
				}
			}
		}
		level = next
	}
	if len(level) != 6920 {
		t.Errorf("there are %d positions after four moves", len(level))
	}
}

func TestTheBookIsOnlyForTheStandardRule(t *testing.T) {
	if lines := Lines(ultimate.MostBoards.Start()); lines != nil {
		t.Errorf("it has %d lines", len(lines))
	}
}

func TestAResumedBuildGivesTheSameBook(t *testing.T) {
	plan := Plan{Plies: 2, Positions: 260, Nodes: 300}
	build := func(ctx context.Context, file []byte, onSave func()) ([]byte, error) {
		err := Build(ctx, file, plan, func(saved []byte, _ int) error {
			file = saved
			onSave()
			return nil
		})
		return file, err
	}
	whole, err := build(t.Context(), nil, func() {})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	part, err := build(ctx, nil, stop)
	if !errors.Is(err, context.Canceled) || bytes.Equal(part, whole) {
		t.Fatalf("the build was not stopped: %v", err)
	}
	if resumed, err := build(t.Context(), part, func() {}); err != nil || !bytes.Equal(resumed, whole) {
		t.Errorf("the books differ: %v", err)
	}
	if _, err := build(t.Context(), []byte("notes"), func() { t.Error("a file that is no book was replaced") }); err == nil {
		t.Error("a file that is no book was read")
	}
}

func FuzzDecode(f *testing.F) {
	file, _ := entries{ultimate.Start().String(): {Moves: ultimate.Start().Moves()[:1]}}.encode()
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		if book, err := decode(file); err == nil {
			if _, err := book.encode(); err != nil {
				t.Error(err)
			}
		}
	})
}
