package templates

import (
	"bytes"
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
	p.close(0, 0) // the title
	slices.Sort(p.now)
	return Drawn{p.now}, nil
}

type patcherKey struct{}

type patcher struct {
	before, now []uint64
	// open holds the markup of the parts that have begun and not ended.
	open, patch *bytes.Buffer
}

var seed = maphash.MakeSeed()

func (p *patcher) shown(fingerprint uint64) bool {
	_, found := slices.BinarySearch(p.before, fingerprint)
	return found
}

// close takes the part that began at an offset out of open, and into the patch if it is new.
func (p *patcher) close(start int, fingerprint uint64) {
	markup := p.open.Bytes()[start:]
	if fingerprint == 0 {
		fingerprint = maphash.Bytes(seed, markup)
	}
	if p.now = append(p.now, fingerprint); !p.shown(fingerprint) {
		p.patch.Write(markup)
	}
	p.open.Truncate(start)
}

// part marks its children, which must be one element with the given ID, as a piece
// that a patch sends or leaves out by itself.
func part(id string) templ.Component { return keyedPart{id: id} }

// A keyedPart with a key is not even drawn if the screen has it. It holds no other
// parts, and its key is a hash of all that it depends on, its ID included.
type keyedPart struct {
	id  string
	key func() uint64
}

func (k keyedPart) Render(ctx context.Context, w io.Writer) error {
	children := templ.GetChildren(ctx)
	ctx = templ.ClearChildren(ctx)
	p, patching := ctx.Value(patcherKey{}).(*patcher)
	if !patching {
		return children.Render(ctx, w)
	}
	var fingerprint uint64
	if k.key != nil {
		fingerprint = k.key()
	}
	if fingerprint != 0 && p.shown(fingerprint) {
		p.now = append(p.now, fingerprint)
	} else if err := p.draw(ctx, w, children, fingerprint); err != nil {
		return err
	}
	_, err := io.WriteString(w, "<!--"+k.id+"-->")
	return err
}

func (p *patcher) draw(ctx context.Context, w io.Writer, children templ.Component, fingerprint uint64) error {
	buffered := w.(interface{ Flush() error }) // as every template's writer is
	if err := buffered.Flush(); err != nil {
		return err
	}
	start := p.open.Len()
	if err := children.Render(ctx, w); err != nil {
		return err
	}
	err := buffered.Flush()
	p.close(start, fingerprint)
	return err
}
