package site

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// A compressor is most of a megabyte, so it is held only while it works: never
// while a request waits, for a search or for its reader.
var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, 2) // the level is valid
	return compressor
}}

func gzipped(page []byte) []byte {
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	out := bytes.NewBuffer(make([]byte, 0, len(page)/4))
	compressor.Reset(out)
	_, _ = compressor.Write(page) // a buffer takes everything
	_ = compressor.Close()
	return out.Bytes()
}
