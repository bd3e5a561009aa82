package file

import (
	"context"
	"errors"
	"io/fs"
)

// Derived gives something made of a file's content, such as its text. It is
// made once, and kept for as long as that content. With a nil derive, one that
// is not there is fs.ErrNotExist.
func (s *Service) Derived(ctx context.Context, f File, name string, derive func() ([]byte, error)) ([]byte, error) {
	for {
		data, err := s.blobs.Derived(f.Sha256, name)
		if !errors.Is(err, fs.ErrNotExist) || derive == nil {
			return data, err
		}
		made, err, _ := s.deriving.Do(f.Sha256+name, func() (any, error) {
			data, err := derive()
			if err != nil {
				return data, err
			}
			return data, s.KeepDerived(ctx, f, name, data)
		})
		if !errors.Is(err, context.Canceled) || ctx.Err() != nil { // or it was another caller who gave up
			return made.([]byte), err
		}
	}
}

// KeepDerived stores something for Derived to give, unless the file was deleted meanwhile.
func (s *Service) KeepDerived(ctx context.Context, f File, name string, data []byte) error {
	s.linking.Lock()
	defer s.linking.Unlock()
	if used, err := s.store.ContentInUse(ctx, f.Sha256); !used || err != nil {
		return err
	}
	return s.blobs.KeepDerived(f.Sha256, name, data)
}
