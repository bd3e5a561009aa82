// Package picture prepares pictures for models and for thumbnails.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging has the other formats

	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
)

// ModelSide is a longest side that every provider takes, however many pictures a request has.
const ModelSide = 1568

const (
	// maxPixels takes a phone's 50-megapixel photo, and bounds a decoded picture at 4 bytes for each.
	maxPixels = 64_000_000
	// maxBytes is far below Anthropic's 5 MB for one picture, because a whole request may have only 20 to 32 MB.
	maxBytes = 1 << 20
)

var (
	formats  = []string{"jpeg", "png", "gif", "webp"}
	decoding = make(chan struct{}, 2)
)

// Fit turns a picture upright and scales it down to longestSide and 1 MB. The
// result is a JPEG or a PNG without metadata; of a GIF, it is the first frame.
func Fit(data []byte, longestSide int) (llm.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || !slices.Contains(formats, format) || config.Width < 1 || config.Height < 1 {
		return llm.Image{}, fault.Invalid("", "This is not a JPEG, PNG, GIF or WebP picture.")
	}
	if int64(config.Width)*int64(config.Height) > maxPixels {
		return llm.Image{}, fault.New(fault.KindTooLarge, "This picture has %d × %d pixels. The limit is %d megapixels.", config.Width, config.Height, maxPixels/1_000_000)
	}
	decoding <- struct{}{}
	defer func() { <-decoding }()
	whole, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return llm.Image{}, fault.Invalid("", "This picture is damaged, or is an animated WebP, and cannot be read.")
	}
	for side := max(longestSide, 1); ; side = side * 3 / 4 {
		fitted, err := encode(shrink(whole, side), format != "jpeg")
		if err != nil || len(fitted.Data) <= maxBytes {
			return fitted, err
		}
	}
}

func shrink(whole image.Image, side int) image.Image {
	size := whole.Bounds().Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return whole
	}
	return imaging.Resize(whole, max(size.X*side/longest, 1), max(size.Y*side/longest, 1), imaging.CatmullRom)
}

// encode keeps a screenshot or a drawing sharp as a PNG, if that is small enough.
func encode(picture image.Image, lossless bool) (llm.Image, error) {
	var data bytes.Buffer
	if lossless {
		if err := png.Encode(&data, picture); err != nil || data.Len() <= maxBytes {
			return llm.Image{MediaType: "image/png", Data: data.Bytes()}, err
		}
		data.Reset()
		// A JPEG would show what is transparent as black.
		picture = imaging.Overlay(imaging.New(picture.Bounds().Dx(), picture.Bounds().Dy(), color.White), picture, image.Point{}, 1)
	}
	err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: 85})
	return llm.Image{MediaType: "image/jpeg", Data: data.Bytes()}, err
}
