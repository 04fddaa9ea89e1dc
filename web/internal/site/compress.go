package site

import (
	"bytes"
	"runtime"

	"github.com/klauspost/compress/gzip"
)

// A compressor is most of a megabyte, so there are few, and one is held only while it
// works. A sync.Pool would make another for each goroutine that the collector stops.
var compressors = func() chan *gzip.Writer {
	free := make(chan *gzip.Writer, 2*runtime.GOMAXPROCS(0))
	for range cap(free) {
		compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid, and its memory comes at first use
		free <- compressor
	}
	return free
}()

func gzipped(page []byte) []byte {
	out := bytes.NewBuffer(make([]byte, 0, len(page)/4))
	compressor := <-compressors
	defer func() { compressors <- compressor }()
	compressor.Reset(out)
	_, _ = compressor.Write(page) // a buffer takes everything
	_ = compressor.Close()
	return out.Bytes()
}
