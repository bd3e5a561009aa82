package words

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const stem = 4 // letters that two forms of a word must share

// Rank gives the indexes of up to limit texts that share words with a query,
// best first. A word counts for more the fewer texts have it, and a whole word
// for more than another form of it. It reads every text, so it is for thousands at most.
func Rank(query string, texts []string, limit int) (best []int) {
	lists, scores := make([][]string, len(texts)), make([]float64, len(texts))
	for i, text := range texts {
		lists[i] = Of(text)
	}
	wanted := Of(query)
	for _, word := range wanted[:min(len(wanted), 200)] {
		found := map[int]float64{}
		for i, list := range lists {
			if slices.Contains(list, word) {
				found[i] = 1
			} else if slices.ContainsFunc(list, func(other string) bool { return alike(word, other) }) {
				found[i] = 0.7
			}
		}
		rarity := math.Log(1 + float64(len(texts))/float64(len(found)))
		for i, weight := range found {
			scores[i] += weight * rarity / math.Log(10+float64(len(lists[i])))
		}
	}
	for i, score := range scores {
		if score > 0 {
			best = append(best, i)
		}
	}
	slices.SortStableFunc(best, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return best[:min(len(best), limit)]
}

// alike reports whether two words differ only in their ends, as "create" and "creating" do.
func alike(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) >= stem && strings.HasPrefix(b, a[:max(stem, len(a)-1)]) || b == a+"s"
}
