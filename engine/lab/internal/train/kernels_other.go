//go:build !amd64 || purego

package train

var (
	gather     = gatherPlain
	scatter    = scatterPlain
	multiply   = multiplyPlain
	unmultiply = unmultiplyPlain
	adam       = adamPlain
)
