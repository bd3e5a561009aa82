package web

import (
	"context"
	"crypto/subtle"
	"net/url"

	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/picture"
)

// PicturePath is the route that serves the pictures of results.
const PicturePath = "/api/web/picture"

const pictureSide = 1280

func (w *Service) sign(address string) string { return w.box.Token("web picture " + address) }

// pictureAddress gives the address on this server for a picture on the web, or nothing if it is none.
func (w *Service) pictureAddress(address string) string {
	if _, ok := pageAddress(address); !ok {
		return ""
	}
	return PicturePath + "?" + url.Values{"url": {address}, "signature": {w.sign(address)}}.Encode()
}

// Picture fetches a result's picture, so that no browser contacts its site. The
// signature keeps the route from fetching anything else, and what it gives is
// drawn afresh, so it can only be a picture.
func (w *Service) Picture(ctx context.Context, address, signature string) (llm.Image, error) {
	if subtle.ConstantTimeCompare([]byte(signature), []byte(w.sign(address))) != 1 {
		return llm.Image{}, fault.NotFound("picture")
	}
	res, err := w.Fetch(ctx, address)
	if err != nil {
		return llm.Image{}, err
	}
	return picture.Fit(res.Data, pictureSide)
}
