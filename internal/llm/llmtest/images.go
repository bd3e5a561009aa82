package llmtest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	_ "image/gif" // the formats that providers take
	_ "image/jpeg"
	_ "image/png"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	_ "golang.org/x/image/webp"
)

// Anthropic's limits, which are the strictest.
const (
	maxImageBase64 = 5 << 20
	maxImageSide   = 8000
	manyImages     = 20
	maxSideOfMany  = 2000
	maxImages      = 100
)

// Image is a picture in a request.
type Image struct {
	MediaType string `json:"mediaType"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`

	problem string
}

// readImage takes an empty mediaType from a format that names none.
func readImage(mediaType, encoded string) Image {
	data, err := base64.StdEncoding.DecodeString(encoded)
	config, format, unreadable := image.DecodeConfig(bytes.NewReader(data))
	i := Image{MediaType: cmp.Or(mediaType, "image/"+format), Width: config.Width, Height: config.Height}
	switch {
	case err != nil || unreadable != nil:
		i.problem = "Could not process image"
	case i.MediaType != "image/"+format:
		i.problem = "Image does not match the provided media type " + mediaType
	case len(encoded) > maxImageBase64:
		i.problem = "image exceeds 5 MB maximum"
	}
	return i
}

func dataURLs(list gjson.Result) (images []Image) {
	for _, address := range list.Array() {
		mediaType, encoded, _ := strings.Cut(strings.TrimPrefix(address.Str, "data:"), ";base64,")
		images = append(images, readImage(mediaType, encoded))
	}
	return images
}

// Images gives the pictures of every message.
func (r Request) Images() (images []Image) {
	for _, m := range r.Messages {
		images = append(images, m.Images...)
	}
	return images
}

func checkImages(req Request, opts Options) *Rejection {
	images := req.Images()
	for _, i := range images {
		switch side := max(i.Width, i.Height); {
		case slices.Contains(opts.NoVision, req.Model):
			return malformed("Invalid content type. image_url is only supported by certain models.")
		case i.problem != "":
			return malformed("%s", i.problem)
		case len(images) > maxImages:
			return malformed("Too much media: %d images > %d", len(images), maxImages)
		case side > maxImageSide || side > maxSideOfMany && len(images) > manyImages:
			return malformed("At least one of the image dimensions exceed max allowed size")
		}
	}
	return nil
}
