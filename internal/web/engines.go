package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/outbound"
)

const maxAnswerBytes = 8 << 20

// engine is a search service's API.
type engine struct {
	name, home string
	request    func(ctx context.Context, root, key, query string) (*http.Request, error)
	// Paths in its answer: the list of results, and in each the summary and the picture.
	results, text string
	images        []string
}

var engines = map[string]engine{
	config.SearXNG: {"SearXNG", "", askSearXNG, "results", "content", []string{"img_src", "thumbnail"}},
	config.Brave:   {"Brave", "https://api.search.brave.com", askBrave, "web.results", "description", []string{"thumbnail.original", "thumbnail.src"}},
	config.Tavily:  {"Tavily", "https://api.tavily.com", askTavily, "results", "content", []string{"images.0.url", "images.0"}},
}

func askSearXNG(ctx context.Context, root, _, query string) (*http.Request, error) {
	values := url.Values{"q": {query}, "format": {"json"}}
	return http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(root, "/search")+"/search?"+values.Encode(), nil)
}

func askBrave(ctx context.Context, root, key, query string) (*http.Request, error) {
	values := url.Values{"q": {query}, "count": {strconv.Itoa(maxResults)}, "text_decorations": {"false"}}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, root+"/res/v1/web/search?"+values.Encode(), nil)
	if err == nil {
		req.Header.Set("X-Subscription-Token", key)
	}
	return req, err
}

func askTavily(ctx context.Context, root, key, query string) (*http.Request, error) {
	body, _ := json.Marshal(map[string]any{"query": query, "max_results": maxResults, "include_images": true}) // these cannot fail
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, root+"/search", bytes.NewReader(body))
	if err == nil {
		req.Header.Set("Authorization", "Bearer "+key)
		req.Header.Set("Content-Type", "application/json")
	}
	return req, err
}

func (e engine) search(ctx context.Context, s config.Search, query string) (pages []chat.Source, _ error) {
	answer, err := e.ask(ctx, s, query)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", e.name, chat.Clip(outbound.Explain(err, s.APIKey), 500))
	}
	for _, r := range answer.Get(e.results).Array() {
		pages = append(pages, chat.Source{
			Title: html.UnescapeString(r.Get("title").Str), URL: r.Get("url").Str,
			Text: html.UnescapeString(r.Get(e.text).Str), Image: firstText(r, e.images...),
		})
	}
	if down := answer.Get("unresponsive_engines.#.0").Array(); len(pages) == 0 && len(down) > 0 {
		return nil, fmt.Errorf("%s found nothing, and these of its engines did not answer: %v", e.name, down)
	}
	return pages, nil
}

// ask uses the trusted client, since an admin chose the address.
func (e engine) ask(ctx context.Context, s config.Search, query string) (answer gjson.Result, _ error) {
	req, err := e.request(ctx, strings.TrimRight(cmp.Or(s.URL, e.home), "/"), s.APIKey, query)
	if err != nil {
		return answer, err
	}
	req.Header.Set("Accept", "application/json")
	req.Header.Set("User-Agent", userAgent)
	res, err := outbound.Trusted.Do(req)
	if err != nil {
		return answer, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, maxAnswerBytes))
	switch answer = gjson.ParseBytes(body); {
	case err != nil:
	case s.Engine == config.SearXNG && res.StatusCode == http.StatusForbidden:
		err = fmt.Errorf("it answered %s; add json to search.formats in its settings.yml", res.Status)
	case res.StatusCode != http.StatusOK:
		err = fmt.Errorf("it answered %s", strings.TrimSuffix(res.Status+": "+firstText(answer, "error.detail", "detail.error", "error"), ": "))
	case !gjson.ValidBytes(body) || !answer.Get("query").Exists(): // each of them repeats the query
		err = fmt.Errorf("the answer from %s is not a search's results; check the address", req.URL.Host)
	}
	return answer, err
}

func firstText(from gjson.Result, paths ...string) (text string) {
	for _, path := range paths {
		text = cmp.Or(text, from.Get(path).Str)
	}
	return text
}
