package llmtest

import (
	"cmp"
	"crypto/sha256"
	"math"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	defaultDimensions = 64
	maxEmbedTokens    = 8192
)

var (
	dimensionsInID = regexp.MustCompile(`embed-(\d+)$`)
	word           = regexp.MustCompile(`[\pL\pN]+`)
)

// synonyms embed as the same word, so that a test can find what keywords cannot.
var synonyms = map[string]string{
	"automobile": "car", "vehicle": "car", "vacation": "holiday", "physician": "doctor",
	"wage": "salary", "puppy": "dog", "reimbursement": "refund",
}

// Words that every text has would drown the others.
var common = strings.Fields("a an and are as at be by can do does for from how i in is it my of on or that the this to we what when where which who with you")

func embeds(model string) bool { return strings.Contains(model, "embed") }

// Embedding gives the fake's vector for a text: each word has a fixed direction,
// and the text has their sum. A model named like embed-16 has 16 dimensions.
func Embedding(model, text string) []float32 {
	sum := make([]float64, defaultDimensions)
	if match := dimensionsInID.FindStringSubmatch(model); match != nil {
		size, _ := strconv.Atoi(match[1])
		sum = make([]float64, size)
	}
	words := slices.DeleteFunc(word.FindAllString(strings.ToLower(text), -1), func(w string) bool { return slices.Contains(common, w) })
	if len(words) == 0 {
		words = []string{text}
	}
	for _, w := range words {
		w = strings.TrimSuffix(w, "s")
		direction := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(cmp.Or(synonyms[w], w)))))
		for i := range sum {
			sum[i] += direction.NormFloat64()
		}
	}
	var length float64
	for _, x := range sum {
		length = math.Hypot(length, x)
	}
	vector := make([]float32, len(sum))
	for i, x := range sum {
		vector[i] = float32(x / length)
	}
	return vector
}

// embed takes the texts at path in the request.
func embed(req *Request, path string, most int) (vectors [][]float32, _ *Rejection) {
	texts := req.get(path).Array()
	switch {
	case !embeds(req.Model):
		return nil, refused(http.StatusBadRequest, "", "This model does not support embeddings.")
	case len(texts) == 0 || len(texts) > most:
		return nil, malformed("at least 1 and at most %d requests can be in one batch", most)
	}
	for _, text := range texts {
		if text.Str == "" || len(text.Str)/4 > maxEmbedTokens {
			return nil, malformed("Invalid 'input': each must have from 1 to %d tokens.", maxEmbedTokens)
		}
		req.Messages = append(req.Messages, Message{Role: user, Text: text.Str})
		vectors = append(vectors, Embedding(req.Model, text.Str))
	}
	return vectors, nil
}

func embedOpenAI(req *Request) (object, *Rejection) {
	vectors, rejection := embed(req, "input", 2048)
	var data []object
	for i, vector := range slices.Backward(vectors) { // only the index is promised
		data = append(data, object{"object": "embedding", "index": i, "embedding": vector})
	}
	return object{"object": "list", "model": req.Model, "data": data}, rejection
}

func embedGemini(req *Request) (object, *Rejection) {
	for _, one := range req.get("requests").Array() {
		if one.Get("model").Str != "models/"+req.Model {
			return nil, malformed("BatchEmbedContentsRequest.requests[0].model: must match the model of the batch")
		}
	}
	vectors, rejection := embed(req, "requests.#.content.parts.0.text", 100)
	var embeddings []object
	for _, vector := range vectors {
		embeddings = append(embeddings, object{"values": vector})
	}
	return object{"embeddings": embeddings}, rejection
}

func embedOllama(req *Request) (object, *Rejection) {
	vectors, rejection := embed(req, "input", math.MaxInt)
	return object{"model": req.Model, "embeddings": vectors}, rejection
}
