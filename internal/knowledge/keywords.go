package knowledge

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"github.com/parley-chat/parley/internal/words"
)

// Ranking is BM25 with precomputed weights. What a word counts for in a passage
// is rounded to a level when it is indexed, and the index's key is a hash of
// collection, word and level. So a search reads only lists of ids, only those of
// its own collections, and ranks alike on both databases. PostgreSQL has no
// BM25, and FTS5's looks up the length of every passage that matches.
const (
	k1, b      = 1.2, 0.75
	usualWords = 150 // stands for the mean length, since passages are cut to one size
	levels     = 12
	queryWords = 32
)

// fillers say nothing of what an English question is about.
var fillers = strings.Fields(`a about am an and any are as at be been but by can could did do does for from had has have how i if in into
	is it its me my of on or our s should so t than that the their them then there these they this to us was we were what when where which
	who why will with would you your`)

func wordsOf(text string) (list []string) {
	text = words.Fold(text)
	for from, to := range words.Pieces(text) {
		list = append(list, text[from:to])
	}
	return list
}

func stem(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

func key(collectionID, term string, level int) int64 {
	hash := fnv.New64a()
	_, _ = hash.Write(append([]byte(collectionID+" "+term+" "), byte(level))) // it cannot fail
	return int64(hash.Sum64() >> 1)
}

// keysOf gives what a passage's text is indexed by.
func keysOf(collectionID, text string) (keys []int64) {
	all, counts := wordsOf(text), map[string]float64{}
	for _, word := range all {
		counts[stem(word)]++
	}
	for term, count := range counts {
		weight := count / (count + k1*(1-b+b*float64(len(all))/usualWords))
		keys = append(keys, key(collectionID, term, int(math.Ceil(weight*levels))))
	}
	return keys
}

// acronymsIn gives the words that stand out by their capitals, such as IT and US, but not I.
func acronymsIn(query string) (list []string) {
	if query == strings.ToUpper(query) {
		return nil
	}
	for from, to := range words.Pieces(query) {
		if word := query[from:to]; len(word) > 1 && word == strings.ToUpper(word) {
			list = append(list, words.Fold(word))
		}
	}
	return list
}

func termsOf(query string) (terms []string) {
	all, acronyms := wordsOf(query), acronymsIn(query)
	isFiller := func(word string) bool { return slices.Contains(fillers, word) && !slices.Contains(acronyms, word) }
	if telling := slices.DeleteFunc(slices.Clone(all), isFiller); len(telling) > 0 {
		all = telling
	}
	for _, word := range all {
		if term := stem(word); len(terms) < queryWords && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// byKeywords ranks the passages that have any of a query's words.
func (s *Service) byKeywords(ctx context.Context, collections []Collection, query string) ([]int64, error) {
	var groups [][]int64
	for _, term := range termsOf(query) {
		for level := range levels {
			var keys []int64
			for _, c := range collections {
				keys = append(keys, key(c.ID, term, level+1))
			}
			groups = append(groups, keys)
		}
	}
	lists, err := s.store.Postings(ctx, groups)
	if err != nil {
		return nil, err
	}
	var total float64
	for _, c := range collections {
		total += float64(c.Passages)
	}
	scores := map[int64]float64{}
	for byLevel := range slices.Chunk(lists, levels) {
		var found float64
		for _, ids := range byLevel {
			found += float64(len(ids))
		}
		rarity := math.Log(1 + (max(total-found, 0)+0.5)/(found+0.5))
		for level, ids := range byLevel {
			for _, id := range ids {
				scores[id] += rarity * (float64(level) + 0.5)
			}
		}
	}
	return best(scores), nil
}

// best gives the candidates with the highest scores, in order.
func best(scores map[int64]float64) (ids []int64) {
	floor := math.Inf(-1)
	for id, score := range scores {
		if score < floor {
			continue
		}
		at, _ := slices.BinarySearchFunc(ids, id, func(x, y int64) int { return cmp.Or(cmp.Compare(scores[y], scores[x]), cmp.Compare(x, y)) })
		if ids = slices.Insert(ids, at, id); len(ids) > candidates {
			ids, floor = ids[:candidates], scores[ids[candidates-1]]
		}
	}
	return ids
}
