// Package secret encrypts stored credentials and makes tokens.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MinKeyLength is the least that a secret key may have, in characters.
const MinKeyLength = 32

// ErrWrongKey means that something was sealed under another secret key.
var ErrWrongKey = errors.New("the stored credentials were encrypted with another secret key; restore secret.key in the data folder, or secret_key in the config file")

// Box seals values under the server's secret key.
type Box struct {
	key  string
	aead cipher.AEAD
}

// NewBox makes a box for a secret key.
func NewBox(key string) (*Box, error) {
	b := &Box{key: key}
	block, err := aes.NewCipher(b.derive("sealed values"))
	if err != nil {
		return nil, err
	}
	b.aead, err = cipher.NewGCMWithRandomNonce(block)
	return b, err
}

func (b *Box) derive(purpose string) []byte {
	key, _ := hkdf.Key(sha256.New, []byte(b.key), nil, purpose, 32) // fails only for a length that is too great
	return key
}

// Token gives a secret that is the same at every start.
func (b *Box) Token(purpose string) string {
	return hex.EncodeToString(b.derive("token: " + purpose)[:16])
}

// Seal encrypts value as JSON. It opens only for the same owner, such as a row's id.
func (b *Box) Seal(owner string, value any) (string, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(b.aead.Seal(nil, nil, plain, []byte(owner))), nil
}

// Open undoes Seal.
func (b *Box) Open(owner, sealed string, value any) error {
	data, err := base64.StdEncoding.DecodeString(sealed)
	if err != nil {
		return err
	}
	plain, err := b.aead.Open(nil, nil, data, []byte(owner))
	if err != nil {
		return ErrWrongKey
	}
	return json.Unmarshal(plain, value)
}

// LoadKey reads the secret key that is kept in dir, making it at the first start.
func LoadKey(dir string) (string, error) {
	path := filepath.Join(dir, "secret.key")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte(rand.Text() + rand.Text() + "\n")
		err = writeWhole(path, data)
	}
	key := strings.TrimSpace(string(data))
	if err == nil && len(key) < MinKeyLength {
		err = fmt.Errorf("%s is damaged: a key has at least %d characters", path, MinKeyLength)
	}
	return key, err
}

// writeWhole leaves all of the file or none of it, whenever the process dies.
func writeWhole(path string, data []byte) error {
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// NewToken makes a random token, and the hash under which to store it.
func NewToken(prefix string) (token, hash string) {
	token = prefix + strings.ToLower(rand.Text())
	return token, Hash(token)
}

// Hash is how a token is stored. Tokens are random, so it needs no salt.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
