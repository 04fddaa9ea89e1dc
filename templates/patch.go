package templates

import (
	"bytes"
	"cmp"
	"context"
	"errors"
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
	p.note(maphash.Bytes(seed, p.open.Bytes()), p.open.Bytes()) // the title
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

func (p *patcher) shown(fingerprint uint64) bool {
	_, found := slices.BinarySearch(p.before, fingerprint)
	return found
}

// note counts a part as on the screen, and puts it in the patch if it is new there.
func (p *patcher) note(fingerprint uint64, markup []byte) {
	if p.now = append(p.now, fingerprint); !p.shown(fingerprint) {
		p.patch.Write(markup)
	}
}

// take is for a part whose markup is at hand. It returns what stands in its place.
func (p *patcher) take(markup, id string) string {
	fingerprint := maphash.String(seed, markup)
	if p.note(fingerprint, nil); !p.shown(fingerprint) {
		p.patch.WriteString(markup)
	}
	return place(id)
}

func place(id string) string { return "<!--" + id + "-->" }

// part marks its children, which must be one element with the given ID, as a piece
// that a patch sends or leaves out by itself.
func part(id string) templ.Component { return partWith(id, 0) }

// keyedPart is a part that is not even drawn if the screen has it. It holds no other
// parts, and follows from its key alone.
func keyedPart[K comparable](id string, key K) templ.Component {
	return partWith(id, maphash.Comparable(seed, key))
}

// partWith takes the fingerprint from the markup if it is given as 0.
func partWith(id string, fingerprint uint64) templ.ComponentFunc {
	return func(ctx context.Context, w io.Writer) error {
		children, p := templ.GetChildren(ctx), patcherOf(ctx)
		ctx = templ.ClearChildren(ctx)
		switch {
		case p == nil:
			return children.Render(ctx, w)
		case p.shown(fingerprint):
			p.note(fingerprint, nil)
		default:
			if err := p.draw(ctx, w, children, fingerprint); err != nil {
				return err
			}
		}
		_, err := io.WriteString(w, place(id))
		return err
	}
}

func (p *patcher) draw(ctx context.Context, w io.Writer, children templ.Component, fingerprint uint64) error {
	buffered := w.(interface{ Flush() error }) // as every template's writer is
	if err := buffered.Flush(); err != nil {
		return err
	}
	start := p.open.Len()
	if err := errors.Join(children.Render(ctx, w), buffered.Flush()); err != nil {
		return err
	}
	markup := p.open.Bytes()[start:]
	p.note(cmp.Or(fingerprint, maphash.Bytes(seed, markup)), markup)
	p.open.Truncate(start)
	return nil
}
