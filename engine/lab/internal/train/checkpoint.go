package train

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"

	"example.com/uttt/engine/lab/internal/atomicfile"
)

// A checkpoint is the state of a run between epochs.
type checkpoint struct {
	// Run hashes the settings, the amount of data and the starting weights.
	Run    [sha256.Size]byte
	Epochs int64
	// Mean and Square are Adam's running averages of the gradient.
	Weights, Mean, Square vector
}

func checkpointName(c Config) string { return c.Out + ".checkpoint" }

// resume returns the saved state of a run, or else its state at the start.
func resume(c Config, samples int, start *vector) (*checkpoint, error) {
	settings := fmt.Appendln(nil, c.Dirs, c.Epochs, c.Rate, c.Decay, c.Lambda, c.Seed, samples)
	run := sha256.Sum256(append(settings, start.rounded().Encode()...))
	state := &checkpoint{Run: run, Weights: *start}
	data, err := os.ReadFile(checkpointName(c))
	if errors.Is(err, os.ErrNotExist) {
		return state, nil
	} else if err != nil {
		return nil, err
	}
	if _, err := binary.Decode(data, binary.LittleEndian, state); err != nil || state.Run != run {
		return nil, fmt.Errorf("%s is not from a run with these settings and games: delete it to start afresh", checkpointName(c))
	}
	return state, nil
}

func (state *checkpoint) save(c Config) error {
	data, err := binary.Append(nil, binary.LittleEndian, state)
	if err != nil {
		return err
	}
	return atomicfile.Write(checkpointName(c), data)
}
