package nnet

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestShippedNetRoundTrips(t *testing.T) {
	w, err := Decode(shipped)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(w.Encode(), shipped) {
		t.Error("encoding does not give the file back")
	}
	if len(shipped) > 1_000_000 {
		t.Errorf("the net has %d bytes, which is over 1 MB", len(shipped))
	}
}

func TestDecodeNamesTheDamage(t *testing.T) {
	flipped := func(i int) []byte {
		file := slices.Clone(shipped)
		file[i] ^= 1
		return file
	}
	for name, test := range map[string]struct {
		file []byte
		want string
	}{
		"empty":    {nil, "not a net file"},
		"magic":    {flipped(0), "not a net file"},
		"version":  {flipped(8), "layout"},
		"width":    {flipped(12), "layout"},
		"checksum": {flipped(16), "checksum"},
		"weight":   {flipped(len(shipped) - 1), "checksum"},
		"short":    {shipped[:len(shipped)-1], "bytes of weights"},
		"long":     {append(slices.Clone(shipped), 0), "bytes of weights"},
	} {
		if _, err := Decode(test.file); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

// FuzzDecode varies the start of the file, and keeps the weights short enough to
// mutate by taking them from the shipped net.
func FuzzDecode(f *testing.F) {
	const headerBytes = 20
	f.Add(shipped[:headerBytes], true)
	f.Add(shipped[:headerBytes], false)
	f.Fuzz(func(t *testing.T, start []byte, withWeights bool) {
		file := slices.Clone(start)
		if withWeights {
			file = append(file, shipped[headerBytes:]...)
		}
		if w, err := Decode(file); err == nil && !bytes.Equal(w.Encode(), file) {
			t.Errorf("accepted the header %x", start)
		}
	})
}
