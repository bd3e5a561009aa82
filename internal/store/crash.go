//go:build !crashtest

package store

// commitBoundary is passed before and after every write. A binary built with
// the tag crashtest can be told to die there.
func commitBoundary() {}
