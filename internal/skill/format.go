package skill

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parley-chat/parley/internal/fault"
)

const (
	mainFile = "SKILL.md"
	maxFiles = 500
	maxText  = 500 << 10
	// MaxSize is the most that a skill's files hold together.
	MaxSize = 20 << 20
)

var (
	frontMatter = regexp.MustCompile(`(?s)^(\s*---[ \t]*\n(?:.*?\n)?)---[ \t]*(?:\n|$)(.*)`)
	validName   = regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{Nd}]+(-[\p{Ll}\p{Lo}\p{Nd}]+)*$`)
	// Many published skills have an unquoted ": " in their description, which YAML forbids.
	bareDescription = regexp.MustCompile(`(?m)^description:[ \t]+([^\s"'|>][^\n]*: [^\n]*)$`)
)

// document is a SKILL.md, read.
type document struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	text, body  string
}

// parse reads a SKILL.md. Its errors name the line.
func parse(content []byte) (d document, err error) {
	wrong := func(line int, format string, args ...any) error {
		return fault.Invalid("text", "%s, line %d: %s.", mainFile, line, fmt.Sprintf(format, args...))
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil || !utf8.Valid(content) {
		return d, fault.Invalid("text", "%s must be saved as UTF-8.", mainFile)
	}
	if len(content) > maxText {
		return d, fault.Invalid("text", "%s can have at most %d KiB. Move the rest to files beside it.", mainFile, maxText>>10)
	}
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	found := frontMatter.FindStringSubmatch(text)
	if found == nil {
		return d, wrong(1, "it must start with a name and a description between two lines of ---")
	}
	head := bareDescription.ReplaceAllStringFunc(found[1], func(line string) string {
		return "description: '" + strings.ReplaceAll(bareDescription.FindStringSubmatch(line)[1], "'", "''") + "'"
	})
	if err := yaml.Unmarshal([]byte(head), &d); err != nil {
		if e, ok := errors.AsType[yaml.Error](err); ok && e.GetToken() != nil {
			return d, wrong(e.GetToken().Position.Line, "%s", e.GetMessage())
		}
		return d, wrong(1, "%v", err)
	}
	lineOf := func(key string) int {
		return 1 + strings.Count(head[:strings.Index(head, "\n"+key+":")+1], "\n")
	}
	d.Description, d.text, d.body = strings.TrimSpace(d.Description), text, strings.TrimSpace(found[2])
	switch {
	case !validName.MatchString(d.Name) || utf8.RuneCountInString(d.Name) > 64:
		return d, wrong(lineOf("name"), "name must be up to 64 small letters and digits, with single dashes between them, such as release-notes")
	case d.Description == "" || utf8.RuneCountInString(d.Description) > 1024:
		return d, wrong(lineOf("description"), "description must say what the skill does and when to use it, in up to 1,024 characters")
	case d.body == "":
		return d, wrong(strings.Count(head, "\n")+2, "the instructions are missing after the second ---")
	}
	return d, nil
}

// unpack reads an upload, which is a ZIP or a SKILL.md by itself.
func unpack(upload []byte) (map[string][]byte, error) {
	if !bytes.HasPrefix(upload, []byte("PK")) {
		return map[string][]byte{mainFile: upload}, nil
	}
	archive, err := zip.NewReader(bytes.NewReader(upload), int64(len(upload)))
	if err != nil {
		return nil, fault.Invalid("", "The ZIP is damaged or cut short: %v.", err)
	}
	return readFolder(archive)
}

// readFolder gives the files of the one skill in a folder, by their path from its SKILL.md.
func readFolder(folder fs.FS) (map[string][]byte, error) {
	var names, mains []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fault.Invalid("", "%s could not be read: %v.", name, err)
		case name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX"):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			if names = append(names, name); strings.EqualFold(entry.Name(), mainFile) {
				mains = append(mains, name)
			}
		}
		if len(names) > maxFiles {
			return fault.New(fault.KindTooLarge, "A skill can have at most %d files.", maxFiles)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(mains) == 0 {
		return nil, fault.Invalid("", "There is no %s in it.", mainFile)
	}
	if len(mains) > 1 {
		return nil, fault.Invalid("", "It holds several skills (%s and %s). Upload one at a time.", mains[0], mains[1])
	}
	root, _ := path.Split(mains[0])
	files, room := map[string][]byte{}, int64(MaxSize)
	for _, name := range names {
		inside, ok := strings.CutPrefix(name, root)
		if !ok {
			continue
		}
		if name == mains[0] {
			inside = mainFile
		}
		if files[inside], err = readUpTo(folder, name, room+1); err != nil {
			return nil, fault.Invalid("", "%s could not be read; it may be encrypted or damaged: %v.", name, err)
		}
		if room -= int64(len(files[inside])); room < 0 {
			return nil, fault.New(fault.KindTooLarge, "A skill's files can hold at most %d MiB, and %s goes past that.", MaxSize>>20, name)
		}
	}
	return files, nil
}

func readUpTo(folder fs.FS, name string, limit int64) ([]byte, error) {
	f, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}
