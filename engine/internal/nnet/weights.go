package nnet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
)

// Weights are a net as it is trained and stored, in units of 1/[One].
type Weights struct {
	Input      [Inputs]Row
	Hidden     [Hidden][Products]int16
	HiddenBias [Hidden]int16
	Output     [Outputs][Hidden]int16
	OutputBias [Outputs]int16
}

// header starts a file. The weights follow in the order of their fields, and
// everything is little-endian.
type header struct {
	Magic  [8]byte
	Layout layout
	// Checksum is the CRC-32 of the weights.
	Checksum uint32
}

type layout struct{ Version, Inputs, Width, Hidden uint16 }

var (
	magic   = [8]byte{'U', 'T', 'T', 'T', '-', 'N', 'E', 'T'}
	current = layout{Version: 1, Inputs: uint16(Inputs), Width: Width, Hidden: Hidden}
)

// Encode returns w as a file.
func (w *Weights) Encode() []byte {
	// Append fails only on types without a fixed size.
	body, _ := binary.Append(nil, binary.LittleEndian, w)
	file, _ := binary.Append(nil, binary.LittleEndian, header{magic, current, crc32.ChecksumIEEE(body)})
	return append(file, body...)
}

// Decode reads what [Weights.Encode] writes.
func Decode(file []byte) (*Weights, error) {
	var h header
	size, err := binary.Decode(file, binary.LittleEndian, &h)
	if err != nil || !bytes.HasPrefix(file, magic[:]) {
		return nil, errors.New("not a net file")
	}
	w, body := new(Weights), file[size:]
	switch {
	case h.Layout != current:
		return nil, fmt.Errorf("the net has the layout %+v, but this program needs %+v", h.Layout, current)
	case len(body) != binary.Size(w):
		return nil, fmt.Errorf("the net has %d bytes of weights, not %d", len(body), binary.Size(w))
	case crc32.ChecksumIEEE(body) != h.Checksum:
		return nil, errors.New("the weights do not match their checksum")
	}
	_, err = binary.Decode(body, binary.LittleEndian, w)
	return w, err
}

// ReadFile decodes the named file.
func ReadFile(name string) (*Weights, error) {
	file, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	w, err := Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return w, nil
}
