package book

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/ultimate"
)

// estimate rounds a chance as the file does, so that resuming changes nothing.
func estimate(chance float64) engine.Value { return engine.Value{Chance: math.Round(chance*1e4) / 1e4} }

// encode writes gzipped CSV, a row for each position: its key, the chance of the
// side to move, and the best line.
func (e entries) encode() ([]byte, error) {
	var rows [][]string
	for _, key := range slices.Sorted(maps.Keys(e)) {
		var moves []string
		for _, m := range e[key].Moves {
			moves = append(moves, ultimate.Start().FormatMove(m))
		}
		rows = append(rows, []string{key, strconv.FormatFloat(e[key].Value.Chance, 'f', 4, 64), strings.Join(moves, " ")})
	}
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	err := errors.Join(csv.NewWriter(zipped).WriteAll(rows), zipped.Close())
	return file.Bytes(), err
}

func decode(file []byte) (entries, error) {
	book := entries{}
	if len(file) == 0 {
		return book, nil
	}
	text, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("not a book: %w", err)
	}
	reader := csv.NewReader(text)
	reader.FieldsPerRecord = 3
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("not a book: %w", err)
	}
	for i, row := range rows {
		if book[row[0]], err = decodeLine(row[0], row[1], row[2]); err != nil {
			return nil, fmt.Errorf("row %d of the book: %w", i+1, err)
		}
	}
	return book, nil
}

func decodeLine(key, chance, moves string) (line engine.Line, err error) {
	if line.Value.Chance, err = strconv.ParseFloat(chance, 64); err != nil {
		return line, err
	}
	side := engine.First
	if strings.Contains(key, " o ") {
		side = engine.Second
	}
	for text := range strings.SplitSeq(moves, " ") {
		m, err := ultimate.Start().ParseMove(text)
		if err != nil {
			return line, err
		}
		line.Moves, side = append(line.Moves, engine.Place(m.To, side.Mark())), side.Other()
	}
	return line, nil
}
