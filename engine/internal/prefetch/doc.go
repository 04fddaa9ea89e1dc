// Package prefetch asks the processor for memory that a search is about to read, so
// that other work fills the wait. It changes no result, and does nothing except on amd64.
package prefetch
