package templates

import (
	"bytes"
	"cmp"
	"context"
	"hash/maphash"
	"io"
	"slices"

	"github.com/a-h/templ"
)

// Drawn is what a screen shows: a fingerprint of each part of the page. The zero
// Drawn is a screen that shows nothing. It has meaning only in the process that made it.
type Drawn struct{ parts []uint64 }

// Sum is the same for two screens that show the same.
func (d Drawn) Sum() (sum uint64) {
	for _, part := range d.parts {
		sum += part
	}
	return sum
}

// PlayPatch writes what turns a screen into the play page v, and returns what
// it shows then. The patch is the elements that differ, each with its ID, the inner
// ones first. Within one, the comment <!--ID--> stands for that element as it is by then.
func PlayPatch(ctx context.Context, patch *bytes.Buffer, v PlayView, before Drawn) (Drawn, error) {
	p := &patcher{before: before.parts, now: make([]uint64, 0, len(before.parts)+4), open: templ.GetBuffer(), patch: patch}
	defer templ.ReleaseBuffer(p.open)
	v.Partial = true
	if err := Play(v).Render(context.WithValue(ctx, patcherKey{}, p), p.open); err != nil {
		return before, err
	}
	if title := p.open.Bytes(); p.isNew(maphash.Bytes(seed, title)) {
		patch.Write(title)
	}
	slices.Sort(p.now)
	return Drawn{p.now}, nil
}

type patcherKey struct{}

// patcherOf returns nil if a whole page is being drawn.
func patcherOf(ctx context.Context) *patcher {
	p, _ := ctx.Value(patcherKey{}).(*patcher)
	return p
}

type patcher struct {
	before, now []uint64
	// open holds the markup of the parts that have begun and not ended.
	open, patch *bytes.Buffer
}

var seed = maphash.MakeSeed()

// isNew counts a part as on the screen from now on, and reports whether it has to be sent.
func (p *patcher) isNew(fingerprint uint64) bool {
	p.now = append(p.now, fingerprint)
	_, found := slices.BinarySearch(p.before, fingerprint)
	return !found
}

// leavePlace writes what stands for a part within another.
func leavePlace(w io.Writer, id string) error {
	_, opening := io.WriteString(w, "<!--")
	_, middle := io.WriteString(w, id)
	_, closing := io.WriteString(w, "-->")
	return cmp.Or(opening, middle, closing)
}

// part marks its children, which must be one element with the given ID, as a piece
// that a patch sends or leaves out by itself.
func part(id string) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) error {
		children, p := templ.GetChildren(ctx), patcherOf(ctx)
		ctx = templ.ClearChildren(ctx)
		if p == nil {
			return children.Render(ctx, w)
		}
		buffered := w.(interface{ Flush() error }) // as every template's writer is
		if err := buffered.Flush(); err != nil {
			return err
		}
		start := p.open.Len()
		if err := cmp.Or(children.Render(ctx, w), buffered.Flush()); err != nil {
			return err
		}
		if markup := p.open.Bytes()[start:]; p.isNew(maphash.Bytes(seed, markup)) {
			p.patch.Write(markup)
		}
		p.open.Truncate(start)
		return leavePlace(w, id)
	}
}

// A leaf is a part that holds no others and follows from its value alone, so it is
// not even drawn if the screen has it.
type leaf interface {
	comparable
	partID() string
}

// leaves draws each of some values as a part.
func leaves[L leaf](draw func(L) templ.Component, values ...L) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) error {
		p := patcherOf(ctx)
		for _, value := range values {
			if err := drawLeaf(ctx, w, p, value, draw); err != nil {
				return err
			}
		}
		return nil
	}
}

func drawLeaf[L leaf](ctx context.Context, w io.Writer, p *patcher, value L, draw func(L) templ.Component) error {
	if p == nil {
		return draw(value).Render(ctx, w)
	}
	if p.isNew(maphash.Comparable(seed, value)) {
		if err := draw(value).Render(ctx, p.patch); err != nil {
			return err
		}
	}
	return leavePlace(w, value.partID())
}
