package knowledge

import (
	"regexp"
	"strings"
)

var (
	// Code is matched too, so that `a[i](x)` is not taken for a link.
	codeOrLink = regexp.MustCompile("`[^`]*`|" + `!?\[((?:[^\[\]]|\[[^\]]*\])*)\]\((?:"[^"]*"|[^()]|\([^()]*\))*\)`)
	headingEnd = regexp.MustCompile(`\s+(#+|\{#[^}]*\})$`)
	markup     = strings.NewReplacer("`", "", "**", "", `\`, "", "\u200b", "")
)

// plainHeading gives the words of a Markdown heading.
func plainHeading(heading string) string {
	heading = codeOrLink.ReplaceAllStringFunc(headingEnd.ReplaceAllString(heading, ""), func(found string) string {
		if found[0] == '`' {
			return found
		}
		label := codeOrLink.FindStringSubmatch(found)[1]
		if strings.Trim(label, `\#¶§🔗 `) == "" { // a site's link to the heading itself
			return ""
		}
		return label
	})
	return strings.Join(strings.Fields(markup.Replace(heading)), " ")
}
