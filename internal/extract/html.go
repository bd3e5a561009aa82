package extract

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/parley-chat/parley/internal/fault"
)

// In HTML these tags cannot close themselves, and would swallow the rest of an XHTML page.
var selfClosed = regexp.MustCompile(`(?i)<(title|script|style|textarea|iframe|a)(\s[^<>]*)?/>`)

func readHTML(s source) (Document, error) {
	text, err := decode(s.data)
	if err != nil {
		return Document{}, err
	}
	if s.extension == "xhtml" {
		text = selfClosed.ReplaceAllString(text, "<$1$2></$1>")
	}
	page, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return Document{}, fault.Invalid("", "This page's HTML is nested too deeply to be read.")
	}
	var doc Document
	if title := query(page, "head title"); len(title) > 0 {
		doc.Title = dom.CollectText(title[0])
	}
	if address, err := url.Parse(s.address); err == nil && s.address != "" {
		doc.Links, doc.Image = resolveLinks(page, address)
		page = mainContent(page)
	}
	for _, unseen := range query(page, "template, svg, select") {
		dom.RemoveNode(unseen)
	}
	// Not every model reads entities and escapes as what they stand for, and keyword search does not.
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin()))
	c.Register.RendererFor("table", converter.TagTypeBlock, renderTable, converter.PriorityEarly)
	c.Register.RendererFor("img", converter.TagTypeInline, func(_ converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
		_, _ = w.WriteString(picture(dom.GetAttributeOr(n, "alt", "")))
		return converter.RenderSuccess
	}, converter.PriorityEarly)
	c.Register.RendererFor("sup", converter.TagTypeInline, func(_ converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
		if text := dom.CollectText(n); raised(text, true) != text {
			_, _ = w.WriteString("^")
		}
		return converter.RenderTryNext
	}, converter.PriorityEarly)
	c.Register.RendererFor("summary", converter.TagTypeBlock, func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
		_, _ = w.WriteString("\n\n")
		ctx.RenderChildNodes(ctx, w, n)
		_, _ = w.WriteString("\n\n")
		return converter.RenderSuccess
	}, converter.PriorityEarly)
	markdown, err := c.ConvertNode(page)
	doc.Markdown = entities.Replace(string(markdown))
	return doc, err
}

var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")

func query(n *html.Node, selector string) []*html.Node {
	return cascadia.MustCompile(selector).MatchAll(n)
}

// resolveLinks makes the page's links absolute, and lists those to other pages.
func resolveLinks(page *html.Node, address *url.URL) (links []string, image string) {
	for _, n := range query(page, "head base[href]") {
		stated, _ := address.Parse(dom.GetAttributeOr(n, "href", ""))
		address = cmp.Or(stated, address)
	}
	seen := map[string]bool{}
	for _, n := range query(page, `a[href], meta[property="og:image"]`) {
		for i, a := range n.Attr {
			target, err := address.Parse(strings.TrimSpace(a.Val))
			if err != nil || a.Key != "href" && a.Key != "content" || target.Scheme != "http" && target.Scheme != "https" {
				continue
			}
			n.Attr[i].Val, target.Fragment = target.String(), ""
			if link := target.String(); n.Data == "meta" {
				image = cmp.Or(image, link)
			} else if !seen[link] {
				links, seen[link] = append(links, link), true
			}
		}
	}
	return links, image
}

// mainContent leaves out what a site repeats on each page, as far as the page marks it.
func mainContent(page *html.Node) *html.Node {
	for _, n := range query(page, `nav, dialog, body > footer, [role=navigation], [role=banner], [role=contentinfo]`) {
		dom.RemoveNode(n)
	}
	if main := query(page, "main, [role=main]"); len(main) == 1 && !blank(dom.CollectText(main[0])) {
		return main[0]
	}
	return page
}

// renderTable is used in place of the converter's own, which runs a table's cells together if one holds a list.
func renderTable(ctx converter.Context, w converter.Writer, table *html.Node) converter.RenderStatus {
	layout := len(query(table, "table, h1, h2, pre")) > 1 || dom.GetAttributeOr(table, "role", "") == "presentation"
	var out blocks
	var rows [][]string
	spanned := map[int]int{} // for a column, the first row that no cell above reaches into
	for y, tr := range query(table, "caption, tr") {
		if enclosing(tr) != table {
			continue
		}
		cells := dom.AllChildElements(tr)
		if tr.Data == "caption" {
			cells = []*html.Node{tr}
		}
		var row []string
		for _, cell := range cells {
			var text strings.Builder
			ctx.RenderChildNodes(ctx, &text, cell)
			if layout || tr.Data == "caption" {
				out.add(text.String())
				continue
			}
			for spanned[len(row)] > y {
				row = append(row, "")
			}
			for range max(columns(dom.GetAttributeOr(cell, "colspan", "")), 1) {
				spanned[len(row)] = y + number(dom.GetAttributeOr(cell, "rowspan", ""))
				row = append(row, text.String())
				text.Reset()
			}
		}
		rows = append(rows, row)
	}
	out.table(rows)
	_, _ = w.WriteString("\n\n" + out.String() + "\n\n")
	return converter.RenderSuccess
}

func enclosing(n *html.Node) *html.Node {
	for n != nil && n.Data != "table" {
		n = n.Parent
	}
	return n
}
