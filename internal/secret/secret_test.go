package secret

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func newBox(t *testing.T, letter string) *Box {
	t.Helper()
	b, err := NewBox(strings.Repeat(letter, MinKeyLength))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestASealedValueOpensOnlyWithItsKeyForItsOwner(t *testing.T) {
	sealed, err := newBox(t, "a").Seal("row", "hunter2")
	if err != nil {
		t.Fatal(err)
	}
	raw, err := base64.StdEncoding.DecodeString(sealed)
	if again, _ := newBox(t, "a").Seal("row", "hunter2"); err != nil || again == sealed || strings.Contains(string(raw), "hunter2") {
		t.Fatalf("sealed as %q, then as %q: %v", sealed, again, err)
	}
	var value string
	if err := newBox(t, "a").Open("row", sealed, &value); err != nil || value != "hunter2" {
		t.Errorf("got %q, %v", value, err)
	}
	raw[len(raw)/2] ^= 1
	for name, err := range map[string]error{
		"another key":   newBox(t, "b").Open("row", sealed, &value),
		"another owner": newBox(t, "a").Open("other", sealed, &value),
		"a changed bit": newBox(t, "a").Open("row", base64.StdEncoding.EncodeToString(raw), &value),
		"nothing":       newBox(t, "a").Open("row", "", &value),
	} {
		if !errors.Is(err, ErrWrongKey) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestABoxsTokenFollowsOnlyItsKeyAndPurpose(t *testing.T) {
	token := newBox(t, "a").Token("setup")
	same, otherKey, otherPurpose := newBox(t, "a").Token("setup"), newBox(t, "b").Token("setup"), newBox(t, "a").Token("other")
	if token != same || token == otherKey || token == otherPurpose {
		t.Error(token, same, otherKey, otherPurpose)
	}
}

func TestANewTokenIsFoundByAHashThatDoesNotHoldIt(t *testing.T) {
	token, hash := NewToken("p_")
	other, otherHash := NewToken("p_")
	if !strings.HasPrefix(token, "p_") || hash != Hash(token) || strings.Contains(hash, token[2:]) || token == other || hash == otherHash {
		t.Error(token, hash, other, otherHash)
	}
}

func TestTheKeyIsMadeOnceAndKeptPrivate(t *testing.T) {
	dir := t.TempDir()
	first, err1 := LoadKey(dir)
	second, err2 := LoadKey(dir)
	elsewhere, err3 := LoadKey(t.TempDir())
	info, err4 := os.Stat(filepath.Join(dir, "secret.key"))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		t.Fatal(err)
	}
	if first != second || first == elsewhere || info.Mode().Perm() != 0o600 {
		t.Error(first, second, elsewhere, info.Mode())
	}
}

func TestADamagedKeyIsReportedAndNotReplaced(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "secret.key"), []byte("cut\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, err := LoadKey(dir); err == nil || !strings.Contains(err.Error(), "secret.key is damaged") {
			t.Errorf("got %v", err)
		}
	}
}
