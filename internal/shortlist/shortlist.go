// Package shortlist keeps an agent's many tools out of its prompt. The model
// searches for the ones that it needs, and only those are described to it.
package shortlist

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/words"
)

const (
	// FromToolkits is how many toolkits make it worth the extra step.
	FromToolkits = 5
	matches      = 10
	mostLoaded   = 60 // after which those that were found first go again
)

// Hooks hide the tools of all but the built-in toolkits, until they are found or picked.
var Hooks = agent.Hooks{Equip: func(turn agent.Turn, kit *agent.Kit) {
	var found []string
	for p := range agent.Shown(turn) {
		if p.Call != nil {
			found = append(found, p.Call.Loaded...)
		}
		for _, pick := range p.Picks {
			found = append(found, picked(pick, kit.Offers)...)
		}
	}
	found = found[max(0, len(found)-mostLoaded):]

	var pool []tool.Offer
	for i, o := range kit.Offers {
		if !o.Builtin && !o.Own && !o.Hidden && o.ToolkitID != "" {
			pool, kit.Offers[i].Hidden = append(pool, o), !slices.Contains(found, o.Alias)
		}
	}
	if len(pool) > 0 {
		kit.Add("Parley", findTools(pool))
	}
}}

// picked gives the tool that a message names, or all of a small toolkit's. A large one is searched.
func picked(pick chat.Pick, offers []tool.Offer) (aliases []string) {
	for _, o := range offers {
		if o.ToolkitID == pick.ToolkitID && (pick.Tool == "" || pick.Tool == o.Name) {
			aliases = append(aliases, o.Alias)
		}
	}
	if len(aliases) > 2*matches {
		return nil
	}
	return aliases
}

var camel = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

func findTools(pool []tool.Offer) tool.Tool {
	return tool.Tool{
		Name: "find_tools", Own: true, ReadOnly: true,
		Description: "Search for tools by keywords, in the words that their names and descriptions would use. " +
			"Up to ten matches become callable. Search before you say that you cannot do something. The toolkits are: " + overview(pool),
		Schema: json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
		Call: tool.Typed(func(_ context.Context, _ tool.Input, args struct{ Query string }) (tool.Result, error) {
			var result tool.Result
			var lines []string
			for _, o := range search(pool, args.Query) {
				result.Loaded, lines = append(result.Loaded, o.Alias), append(lines, o.Alias+": "+chat.TitleFrom(o.Description))
			}
			if result.Text = "You can now call:\n" + strings.Join(lines, "\n"); lines == nil {
				result.Text = "No tool matches. Try other words, or a toolkit's name."
			}
			return result, nil
		}),
	}
}

// search puts a tool that is asked for by name first.
func search(pool []tool.Offer, query string) (found []tool.Offer) {
	texts, asked := make([]string, len(pool)), strings.Fields(strings.ReplaceAll(query, ",", " "))
	named := func(o tool.Offer) bool { return slices.Contains(asked, o.Alias) || slices.Contains(asked, o.Name) }
	for i, o := range pool {
		if texts[i] = o.Toolkit + " " + o.Name + " " + camel.ReplaceAllString(o.Name, "$1 $2") + " " + chat.Clip(o.Description, 1000); named(o) {
			found = append(found, o)
		}
	}
	for _, i := range words.Rank(camel.ReplaceAllString(query, "$1 $2")+" "+query, texts, matches) {
		if !named(pool[i]) {
			found = append(found, pool[i])
		}
	}
	return found[:min(len(found), matches)]
}

// overview names each toolkit with a few of its tools, so that the model knows what to search for.
func overview(pool []tool.Offer) string {
	var entries []string
	for len(pool) > 0 {
		n := 1
		for n < len(pool) && pool[n].ToolkitID == pool[0].ToolkitID {
			n++
		}
		var examples []string
		for i := range min(n, 3) {
			examples = append(examples, pool[i*n/min(n, 3)].Name)
		}
		entries, pool = append(entries, fmt.Sprintf("%s (%d, such as %s)", pool[0].Toolkit, n, strings.Join(examples, ", "))), pool[n:]
	}
	return strings.Join(entries, "; ") + "."
}
