package picture

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
)

func fitted(t *testing.T, data []byte, side int) (image.Image, string) {
	t.Helper()
	got, err := Fit(data, side)
	if err != nil {
		t.Fatal(err)
	}
	picture, format, err := image.Decode(bytes.NewReader(got.Data))
	if err != nil || got.MediaType != "image/"+format || len(got.Data) > maxBytes {
		t.Fatalf("got %d bytes of %s as %s: %v", len(got.Data), format, got.MediaType, err)
	}
	return picture, format
}

func shade(picture image.Image, x, y int) uint8 {
	return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y
}

func TestAPhotoIsTurnedUprightAndScaledDown(t *testing.T) {
	sideways := image.NewGray(image.Rect(0, 0, 400, 200))
	for y := range 200 {
		copy(sideways.Pix[y*400:], bytes.Repeat([]byte{255}, 200)) // the left half, which is the top
	}
	var data bytes.Buffer
	_ = jpeg.Encode(&data, sideways, nil)
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	upright, format := fitted(t, slices.Insert(data.Bytes(), 2, []byte(turnRight)...), 100)
	if upright.Bounds().Size() != image.Pt(50, 100) || format != "jpeg" || shade(upright, 25, 10) < 200 || shade(upright, 25, 90) > 50 {
		t.Errorf("got a %s of %v, or the wrong way up", format, upright.Bounds())
	}
}

func TestOtherFormatsBecomePNGAndAreNotEnlarged(t *testing.T) {
	var thin bytes.Buffer
	_ = gif.Encode(&thin, image.NewPaletted(image.Rect(0, 0, 1000, 1), palette.Plan9), nil)
	webp, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")
	for size, data := range map[image.Point][]byte{{100, 1}: thin.Bytes(), {1, 1}: webp} {
		if picture, format := fitted(t, data, 100); picture.Bounds().Size() != size || format != "png" {
			t.Errorf("got a %s of %v, want %v", format, picture.Bounds(), size)
		}
	}
}

func TestAHeavyPNGBecomesAJPEGOnWhite(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 600, 600))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix[600*4*32:]) // the first rows stay transparent
	var data bytes.Buffer
	_ = png.Encode(&data, noise)
	if picture, format := fitted(t, data.Bytes(), ModelSide); format != "jpeg" || shade(picture, 5, 5) < 250 {
		t.Errorf("got a %s whose corner is %v", format, picture.At(5, 5))
	}
}

func TestWhatIsRefusedSaysWhy(t *testing.T) {
	var bitmap, whole bytes.Buffer
	_ = bmp.Encode(&bitmap, image.NewGray(image.Rect(0, 0, 9, 9)))
	_ = png.Encode(&whole, image.NewGray(image.Rect(0, 0, 9, 9)))
	for data, words := range map[string]string{
		"<svg/>":                             "not a JPEG",
		bitmap.String():                      "not a JPEG",
		whole.String()[:45]:                  "damaged",
		"GIF89a\x30\x75\x30\x75\x00\x00\x00": "30000 × 30000 pixels",
	} {
		if _, err := Fit([]byte(data), 100); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
