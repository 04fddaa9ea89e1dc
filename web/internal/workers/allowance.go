package workers

import "context"

type allowanceKey struct{}

// WithAllowance returns a context in which spend is asked before searches are
// run or set in motion. Its error refuses them.
func WithAllowance(ctx context.Context, spend func(searches int) error) context.Context {
	return context.WithValue(ctx, allowanceKey{}, spend)
}

// Spend asks ctx's allowance, if it has one. [Pool.Do] does so itself: this is
// for searches that will run under another context.
func Spend(ctx context.Context, searches int) error {
	if spend, ok := ctx.Value(allowanceKey{}).(func(int) error); ok {
		return spend(searches)
	}
	return nil
}

// limited reports whether ctx has an allowance.
func limited(ctx context.Context) bool { return ctx.Value(allowanceKey{}) != nil }
