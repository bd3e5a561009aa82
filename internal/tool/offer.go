package tool

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"sync"
)

// Source is a toolkit as one agent has it.
type Source struct {
	ID          string // starts the names of its tools; may be empty
	Name        string
	Toolkit     Toolkit
	Address     string   // where its tools run; an approval is good for one address
	Unconnected bool     // it needs the user's own sign-in, which they have not given
	Builtin     bool     // it is Parley's own, and its tools keep their plain names
	Only        []string // if not nil, the names of those of its tools that the agent has
	Preapproved []string // names of its tools
}

// Offer is a tool as a model is offered it.
type Offer struct {
	Tool
	Alias       string // the name that the model sees
	ToolkitID   string
	Toolkit     string
	Builtin     bool
	Address     string
	Preapproved bool
}

// Skipped is a toolkit that could not list its tools.
type Skipped struct {
	Toolkit string
	Cause   error
}

// Gather asks all sources for their tools at once. The order is fixed, so that
// prompts stay the same from turn to turn. No alias is one of reserved.
func Gather(ctx context.Context, sources []Source, reserved ...string) (offers []Offer, skipped []Skipped) {
	lists, errs := make([][]Tool, len(sources)), make([]error, len(sources))
	var wg sync.WaitGroup
	for i, s := range sources {
		if fixed, ok := s.Toolkit.(List); ok {
			lists[i] = fixed
		} else {
			wg.Go(func() { lists[i], errs[i] = s.Toolkit.Tools(ctx) })
		}
	}
	wg.Wait()

	taken := map[string]bool{}
	for _, name := range reserved {
		taken[name] = true
	}
	for i, s := range sources {
		if errs[i] != nil {
			skipped = append(skipped, Skipped{s.Name, errs[i]})
			continue
		}
		for _, t := range byName(lists[i]) {
			if s.Only != nil && !t.Own && !slices.Contains(s.Only, t.Name) {
				continue
			}
			alias := plainAlias(s.ID, t.Name)
			if s.Builtin {
				alias = t.Name
			}
			if alias == "" || taken[alias] {
				alias = hashedAlias(s.ID, t.Name)
			}
			if !taken[alias] { // providers refuse a request that has a name twice
				taken[alias] = true
				offers = append(offers, Offer{t, alias, s.ID, s.Name, s.Builtin, s.Address, slices.Contains(s.Preapproved, t.Name)})
			}
		}
	}
	return offers, skipped
}

// byName sorts a copy of tools, keeping the first of any that is listed twice.
func byName(tools []Tool) []Tool {
	sorted := slices.SortedStableFunc(slices.Values(tools), func(a, b Tool) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(sorted, func(a, b Tool) bool { return a.Name == b.Name })
}

const maxAlias = 64

// What OpenAI and Gemini allow, between them, is what every provider does.
var (
	validAlias = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}$`)
	forbidden  = regexp.MustCompile(`[^A-Za-z0-9_-]`)
)

// Accepted gives a name that every provider accepts. An alias is one already,
// but a name that a model made up may not be.
func Accepted(name string) string {
	if validAlias.MatchString(name) {
		return name
	}
	return hashedAlias("", name)
}

// plainAlias is toolkit__tool, or failing that an alias that still ends with
// the tool's own name. It is empty if there is none.
func plainAlias(toolkit, name string) string {
	if toolkit != "" {
		for _, alias := range []string{toolkit + "__" + name, mark(toolkit, name) + name} {
			if validAlias.MatchString(alias) {
				return alias
			}
		}
	}
	if validAlias.MatchString(name) {
		return name
	}
	return ""
}

// hashedAlias always fits, and keeps as much of the name's end as it can.
func hashedAlias(toolkit, name string) string {
	prefix, safe := mark(toolkit, name), forbidden.ReplaceAllString(name, "_")
	return prefix + safe[max(0, len(prefix)+len(safe)-maxAlias):]
}

func mark(toolkit, name string) string {
	sum := sha256.Sum256([]byte(toolkit + "\x00" + name))
	return "t" + hex.EncodeToString(sum[:4]) + "_"
}

// List is a toolkit whose tools never change.
type List []Tool

// Tools implements Toolkit.
func (l List) Tools(context.Context) ([]Tool, error) { return l, nil }
