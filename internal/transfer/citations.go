package transfer

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// ChatGPT marks a citation with private-use characters, and once did so as 【3†source】.
// Others of those characters only bracket the text that is cited.
var citation = regexp.MustCompile(`\x{E200}[^\x{E200}\x{E201}]*\x{E201}|【[\d:]+†[^】]*】|[\x{E200}-\x{E206}]`)

// resolveCitations turns ChatGPT's marks into the words and links that it showed for them.
func resolveCitations(text string, meta fields) string {
	if !strings.Contains(text, "\xEE\x88") && !strings.Contains(text, "†") { // much faster than the pattern
		return text
	}
	references, older := fields{}, meta["citations"].Array()
	for _, r := range meta["content_references"].Array() {
		references[r.Get("matched_text").Str] = r
	}
	return citation.ReplaceAllStringFunc(text, func(mark string) string {
		reference := references[mark]
		var links []string
		for _, item := range reference.Get("items").Array() {
			links = append(links, item.Get("url").Str)
		}
		if strings.HasPrefix(mark, "【") && len(older) > 0 {
			links, older = append(links, older[0].Get("metadata.url").Str), older[1:]
		}
		kind, rest, _ := strings.Cut(strings.Trim(mark, "\uE200\uE201"), "\uE202")
		words, target, _ := strings.Cut(rest, "\uE202")
		switch kind {
		case "entity":
			if gjson.Valid(words) && gjson.Parse(words).IsArray() {
				return gjson.Get(words, "1").Str
			}
			return words
		case "url", "link_title":
			return cmp.Or(webLink(words, target), webLink(words, cmp.Or(links...)), reference.Get("alt").Str, words)
		}
		return cmp.Or(sources(links), reference.Get("alt").Str)
	})
}

// sources gives links in brackets, each named for its site.
func sources(addresses []string) string {
	var links []string
	for _, address := range addresses[:min(len(addresses), 100)] {
		if link := webLink("", address); link != "" && !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	if len(links) == 0 {
		return ""
	}
	return "(" + strings.Join(links, ", ") + ")"
}

// webLink is empty unless address is one on the web.
func webLink(words, address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return markdownLink(cmp.Or(words, strings.TrimPrefix(u.Hostname(), "www.")), u.String())
}
