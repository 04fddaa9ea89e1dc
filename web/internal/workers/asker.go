package workers

import "context"

// An Asker is whom a search is for. Workers' time is shared between addresses, and
// then between the players of each.
type Asker struct {
	Address string
	// Player is empty for all who came without a cookie, so that shedding one gains nothing.
	Player string
}

type askerKey struct{}

// WithAsker returns a context whose searches are charged to an asker.
func WithAsker(ctx context.Context, asker Asker) context.Context {
	return context.WithValue(ctx, askerKey{}, asker)
}

// AskerOf returns ctx's asker, for work that will go on under another context.
func AskerOf(ctx context.Context) Asker {
	asker, _ := ctx.Value(askerKey{}).(Asker)
	return asker
}
