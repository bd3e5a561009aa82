package jobs

import (
	"slices"
	"testing"
	"testing/synctest"
)

func TestAJobWaitsForTheOneOfItsKeyAndNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var r Runner
		ran, release := make(chan string, 10), make(chan struct{})
		job := func(name string) func() { return func() { ran <- name } }
		r.Go("a", func() { <-release })
		r.Go("a", job("overtaken"))
		r.Go("a", job("a again"))
		r.Go("b", job("b"))
		synctest.Wait()
		close(release)
		synctest.Wait()
		r.Close()
		r.Go("c", job("after Close"))
		synctest.Wait()
		close(ran)
		var got []string
		for name := range ran {
			got = append(got, name)
		}
		if !slices.Equal(got, []string{"b", "a again"}) {
			t.Errorf("ran %q", got)
		}
	})
}

func TestGuardTurnsAPanicIntoAnError(t *testing.T) {
	if err := Guard(func() error { panic("out of range") }); err == nil || err.Error() != "panic: out of range" {
		t.Errorf("got %v", err)
	}
}
