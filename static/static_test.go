package static

import "testing"

func TestEveryAssetBundles(t *testing.T) {
	_, assets := load()
	for name, prepare := range assets {
		if a, err := prepare(); err != nil || len(a.plain) == 0 {
			t.Errorf("%s has %d bytes: %v", name, len(a.plain), err)
		}
	}
}
