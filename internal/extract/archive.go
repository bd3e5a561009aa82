package extract

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html/charset"

	"github.com/parley-chat/parley/internal/fault"
)

const (
	maxExpandedBytes = 400 << 20
	maxEntries       = 20_000
)

var (
	// Office's formats before 2007 are compound files, and so is a newer one once it is encrypted.
	compoundFile     = []byte("\xd0\xcf\x11\xe0")
	encryptedPackage = []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00")
	legacy           = map[string]bool{"doc": true, "xls": true, "ppt": true}
)

// archive is a document that is a ZIP of XML parts. It keeps the first error,
// so that a reader can walk the parts without checking each.
type archive struct {
	data  []byte
	files map[string]*zip.File // by lower-case name
	err   error
}

// office makes a reader of one that takes an archive.
func office(read func(*archive) Document) func(source) (Document, error) {
	return func(s source) (Document, error) {
		a, err := openArchive(s)
		if err != nil {
			return Document{}, err
		}
		doc := read(a)
		if _, explained := errors.AsType[*fault.Error](a.err); a.err != nil && !explained {
			return Document{}, damaged(s.extension)
		}
		return doc, a.err
	}
}

func openArchive(s source) (*archive, error) {
	compound := bytes.HasPrefix(s.data, compoundFile)
	list, err := zip.NewReader(bytes.NewReader(s.data), int64(len(s.data)))
	switch {
	case compound && bytes.Contains(s.data, encryptedPackage):
		return nil, errEncrypted
	case compound || err != nil && legacy[s.extension]:
		return nil, fault.Invalid("", "This file is in Office's legacy format, which is not read. Save it as .%sx, and use that.", s.extension[:3])
	case err != nil:
		return nil, damaged(s.extension)
	}
	// The stated sizes can be trusted: package zip fails on an entry that has more.
	a, left := &archive{data: s.data, files: map[string]*zip.File{}}, uint64(maxExpandedBytes)
	for _, f := range list.File {
		if f.UncompressedSize64 > left || len(list.File) > maxEntries {
			return nil, tooLarge("This file expands to more than %d MB or %d parts, which is the limit.", maxExpandedBytes>>20, maxEntries)
		}
		if f.Flags&1 != 0 {
			return nil, errEncrypted
		}
		left -= f.UncompressedSize64
		a.files[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	return a, nil
}

func (a *archive) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

func (a *archive) has(name string) bool { return a.files[strings.ToLower(name)] != nil }

func (a *archive) bytes(name string) []byte {
	if !a.has(name) {
		a.fail(fs.ErrNotExist)
		return nil
	}
	part, err := a.files[strings.ToLower(name)].Open()
	if err != nil {
		a.fail(err)
		return nil
	}
	defer part.Close()
	data, err := io.ReadAll(part)
	a.fail(err)
	return data
}

// xml gives a part's root, or an empty element if it cannot be read.
func (a *archive) xml(name string) *etree.Element {
	doc := etree.NewDocument()
	doc.ReadSettings.CharsetReader = func(label string, from io.Reader) (io.Reader, error) {
		if strings.EqualFold(label, "utf-16") { // withoutBOM has decoded it
			return from, nil
		}
		return charset.NewReaderLabel(label, from)
	}
	if a.fail(doc.ReadFromBytes(withoutBOM(a.bytes(name)))); doc.Root() == nil {
		a.fail(io.ErrUnexpectedEOF)
		return etree.NewElement("")
	}
	return doc.Root()
}

// relation leads from one part of an Office file to another, or to a web address.
type relation struct{ id, kind, target string }

type relations []relation

func (a *archive) relations(part string) (list relations) {
	dir, file := path.Split(part)
	if !a.has(dir + "_rels/" + file + ".rels") {
		return nil
	}
	for _, e := range a.xml(dir + "_rels/" + file + ".rels").ChildElements() {
		r := relation{attr(e, "Id"), path.Base(attr(e, "Type")), attr(e, "Target")}
		if attr(e, "TargetMode") != "External" {
			r.target = resolve(part, r.target)
		}
		list = append(list, r)
	}
	return list
}

func (list relations) target(id string) string {
	for _, r := range list {
		if r.id == id {
			return r.target
		}
	}
	return ""
}

func (list relations) of(kind string) (targets []string) {
	for _, r := range list {
		if r.kind == kind {
			targets = append(targets, r.target)
		}
	}
	return targets
}

// related gives the roots of those parts of a kind that exist.
func (a *archive) related(list relations, kind string) (roots []*etree.Element) {
	for _, part := range list.of(kind) {
		if a.has(part) {
			roots = append(roots, a.xml(part))
		}
	}
	return roots
}

// main gives the name and the root of an Office file's main part, which must have that tag.
func (a *archive) main(tag string) (string, *etree.Element) {
	for _, part := range a.relations("").of("officeDocument") {
		if root := a.xml(part); root.Tag == tag {
			return part, root
		}
	}
	a.fail(fs.ErrNotExist)
	return "", etree.NewElement("")
}

func (a *archive) title() string {
	for _, properties := range a.related(a.relations(""), "core-properties") {
		return textAt(properties, "title")
	}
	return ""
}

// resolve gives the name of the part that another refers to.
func resolve(from, reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		reference = plain
	}
	if absolute, ok := strings.CutPrefix(reference, "/"); ok {
		return absolute
	}
	return path.Join(path.Dir(from), reference)
}

// attr gives an attribute, in any namespace unless key has a prefix. The element may be nil.
func attr(e *etree.Element, key string) string {
	if e == nil {
		return ""
	}
	return e.SelectAttrValue(key, "")
}

// child follows tags down from e, which may be nil, as may the result.
func child(e *etree.Element, tags ...string) *etree.Element {
	for _, tag := range tags {
		if e != nil {
			e = e.SelectElement(tag)
		}
	}
	return e
}

// val gives the value of the property that tags lead to.
func val(e *etree.Element, tags ...string) string { return attr(child(e, tags...), "val") }

// all gives the outermost elements under e that have the tag, in the order of the document.
func all(e *etree.Element, tag string) (found []*etree.Element) {
	if e == nil {
		return nil
	}
	for c := range e.ChildElementsSeq() {
		if c.Tag == tag {
			found = append(found, c)
		} else {
			found = append(found, all(c, tag)...)
		}
	}
	return found
}

// textAt joins the text of all elements under e that have the tag.
func textAt(e *etree.Element, tag string) string {
	var text strings.Builder
	for _, found := range all(e, tag) {
		text.WriteString(found.Text())
	}
	return text.String()
}
