package extract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

const (
	bullet     = "-"
	listLevels = 9
)

// wordStyles tells headings and lists, and counts the lists' items: a file
// holds the rule for "4.2", not the number, and the text refers to it.
type wordStyles struct {
	styles, lists, abstracts map[string]*etree.Element
	counts                   map[string]*[listLevels]int // by abstract list
	begun                    map[string]bool             // by list
}

func newWordStyles(styles, numbering []*etree.Element) *wordStyles {
	index := func(roots []*etree.Element, tag, key string) map[string]*etree.Element {
		found := map[string]*etree.Element{}
		for _, root := range roots {
			for _, e := range root.SelectElements(tag) {
				found[attr(e, key)] = e
			}
		}
		return found
	}
	return &wordStyles{index(styles, "style", "styleId"), index(numbering, "num", "numId"),
		index(numbering, "abstractNum", "abstractNumId"), map[string]*[listLevels]int{}, map[string]bool{}}
}

// inherited gives a paragraph's own value for a property, or else its style's.
func (s *wordStyles) inherited(properties *etree.Element, tags ...string) string {
	value, style := val(properties, tags...), s.styles[val(properties, "pStyle")]
	for range 20 { // styles may be based on each other
		if value != "" || style == nil {
			break
		}
		value, style = val(child(style, "pPr"), tags...), s.styles[val(style, "basedOn")]
	}
	return value
}

// headingLevel gives 0 for a paragraph that is not a heading.
func (s *wordStyles) headingLevel(properties *etree.Element) int {
	// A style's name is in English in every language; its id is not.
	id := val(properties, "pStyle")
	name := strings.ToLower(cmp.Or(val(s.styles[id], "name"), id))
	if level, ok := strings.CutPrefix(name, "heading"); ok && number(level) > 0 {
		return number(level)
	}
	if outline := s.inherited(properties, "outlineLvl"); outline != "" && number(outline) < listLevels {
		return number(outline) + 1
	}
	if name == "title" {
		return 1
	}
	return 0
}

// marker counts a paragraph in its list, and gives its bullet or number, if it has one.
func (s *wordStyles) marker(properties *etree.Element) (marker string, depth int) {
	id := s.inherited(properties, "numPr", "numId")
	list := s.lists[id]
	if list == nil {
		return "", 0
	}
	abstract := val(list, "abstractNumId")
	depth = min(max(number(s.inherited(properties, "numPr", "ilvl")), 0), listLevels-1)
	counts := cmp.Or(s.counts[abstract], new([listLevels]int))
	s.counts[abstract] = counts
	level := func(depth int) *etree.Element {
		return cmp.Or(child(atLevel(list, "lvlOverride", depth), "lvl"), atLevel(s.abstracts[abstract], "lvl", depth))
	}
	restart := val(atLevel(list, "lvlOverride", depth), "startOverride")
	if restart != "" && !s.begun[id] {
		counts[depth] = 0
	}
	s.begun[id] = true
	counts[depth]++
	clear(counts[depth+1:])

	marker = val(level(depth), "lvlText")
	if !strings.Contains(marker, "%") && !strings.HasPrefix(val(level(depth), "numFmt"), "decimal") {
		return bullet, depth
	}
	for d := range depth + 1 {
		start := cmp.Or(val(atLevel(list, "lvlOverride", d), "startOverride"), val(level(d), "start"), "1")
		counts[d] = max(counts[d], 1)
		marker = strings.ReplaceAll(cmp.Or(marker, "%"+strconv.Itoa(depth+1)+"."), "%"+strconv.Itoa(d+1), numeral(number(start)+counts[d]-1, val(level(d), "numFmt")))
	}
	return marker, depth
}

func atLevel(e *etree.Element, tag string, depth int) *etree.Element {
	levels := all(e, tag)
	if i := slices.IndexFunc(levels, func(l *etree.Element) bool { return number(attr(l, "ilvl")) == depth }); i >= 0 {
		return levels[i]
	}
	return nil
}

func numeral(n int, format string) string {
	var text string
	switch {
	case n < 1 || n > 399:
		return strconv.Itoa(n)
	case strings.HasSuffix(format, "Letter"):
		text = strings.Repeat(string(rune('a'+(n-1)%26)), (n-1)/26+1)
	case strings.HasSuffix(format, "Roman"):
		text = strings.Repeat("c", n/100) + strings.Split(",x,xx,xxx,xl,l,lx,lxx,lxxx,xc", ",")[n/10%10] + strings.Split(",i,ii,iii,iv,v,vi,vii,viii,ix", ",")[n%10]
	default:
		return strconv.Itoa(n)
	}
	if strings.HasPrefix(format, "upper") {
		return strings.ToUpper(text)
	}
	return text
}

// number gives 0 for what is not one.
func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(text))
	return n
}
