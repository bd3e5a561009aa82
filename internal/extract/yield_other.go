//go:build !unix

package extract

// yield leaves the priority as it is on this system.
func yield() {}
