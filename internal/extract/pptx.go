package extract

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/beevik/etree"
)

func readPPTX(a *archive) Document {
	part, root := a.main("presentation")
	slides, authors := a.relations(part), map[string]string{}
	for _, list := range append(a.related(slides, "commentAuthors"), a.related(slides, "authors")...) {
		for _, author := range list.ChildElements() {
			authors[attr(author, "id")] = attr(author, "name")
		}
	}
	var out blocks
	for i, entry := range all(child(root, "sldIdLst"), "sldId") {
		part := slides.target(attr(entry, "r:id"))
		slide, links := a.xml(part), a.relations(part)
		out.addf("## Slide %d", i+1)
		if attr(slide, "show") == "0" {
			out.add("(This slide is hidden.)")
		}
		for _, shape := range all(slide, "sp") { // the title may be drawn last
			if isTitle(shape) {
				out.heading(3, drawnText(shape))
			}
		}
		a.shapes(&out, slide, links)
		for _, page := range a.related(links, "notesSlide") {
			for _, shape := range all(page, "sp") {
				if text := drawnText(shape); placeholder(shape) == "body" && !blank(text) {
					out.add("Speaker notes: " + text)
				}
			}
		}
		for _, list := range a.related(links, "comments") {
			for _, thread := range all(list, "cm") {
				for _, c := range append([]*etree.Element{thread}, all(thread, "reply")...) {
					out.comment("", authors[attr(c, "authorId")], textAt(c, "text")+drawnText(child(c, "txBody")))
				}
			}
		}
	}
	return Document{Title: a.title(), Markdown: out.String()}
}

// placeholder gives a shape's role in its layout, or nothing for one that was drawn freely.
func placeholder(shape *etree.Element) string {
	if role := child(shape, "nvSpPr", "nvPr", "ph"); role != nil {
		return cmp.Or(attr(role, "type"), "body")
	}
	return ""
}

func isTitle(shape *etree.Element) bool {
	return placeholder(shape) == "title" || placeholder(shape) == "ctrTitle"
}

// shapes adds all under e but the title.
func (a *archive) shapes(out *blocks, e *etree.Element, links relations) {
	for c := range e.ChildElementsSeq() {
		switch c.Tag {
		case "sp":
			if !isTitle(c) && !slices.Contains([]string{"sldNum", "dt"}, placeholder(c)) {
				shapeText(out, c)
			}
		case "pic":
			out.add(picture(attr(child(c, "nvPicPr", "cNvPr"), "descr")))
		case "graphicData":
			a.graphic(out, c, links)
		case "Fallback":
		default:
			a.shapes(out, c, links)
		}
	}
}

func shapeText(out *blocks, shape *etree.Element) {
	var counts [listLevels]int
	for _, p := range all(shape, "p") {
		properties, text := child(p, "pPr"), drawnLine(p)
		if blank(text) {
			continue
		}
		depth := min(max(number(attr(properties, "lvl")), 0), listLevels-1)
		clear(counts[depth+1:])
		switch numbered := child(properties, "buAutoNum"); {
		case numbered != nil:
			out.item(depth, strconv.Itoa(max(number(attr(numbered, "startAt")), 1)+counts[depth])+".", text)
			counts[depth]++
		case child(properties, "buChar") != nil || placeholder(shape) == "body" && child(properties, "buNone") == nil:
			out.item(depth, bullet, text)
		default:
			out.add(text)
		}
	}
}
