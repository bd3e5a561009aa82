package extract

import (
	"cmp"
	"io/fs"
	"strings"
)

func readEPUB(a *archive) Document {
	part := attr(child(a.xml("META-INF/container.xml"), "rootfiles", "rootfile"), "full-path")
	book, chapters, locked := a.xml(part), map[string]string{}, map[string]bool{}
	for _, item := range all(child(book, "manifest"), "item") {
		if strings.Contains(cmp.Or(attr(item, "media-type"), "html"), "html") {
			chapters[attr(item, "id")] = resolve(part, attr(item, "href"))
		}
	}
	if a.has("META-INF/encryption.xml") { // it may list only fonts
		for _, reference := range all(a.xml("META-INF/encryption.xml"), "CipherReference") {
			locked[resolve("", attr(reference, "URI"))] = true
		}
	}
	if child(book, "spine") == nil {
		a.fail(fs.ErrNotExist)
	}
	var out blocks
	for _, entry := range all(child(book, "spine"), "itemref") {
		switch chapter := chapters[attr(entry, "idref")]; {
		case locked[chapter]:
			a.fail(errEncrypted)
		case chapter != "":
			doc, err := readHTML(source{extension: "xhtml", data: a.bytes(chapter)})
			a.fail(err)
			out.add(doc.Markdown)
		}
	}
	doc := Document{Markdown: out.String()}
	if title := child(book, "metadata", "title"); title != nil {
		doc.Title = title.Text()
	}
	return doc
}
