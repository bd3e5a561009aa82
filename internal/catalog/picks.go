package catalog

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/tool"
)

const (
	maxPicks = 50
	pickWait = 3 * time.Second // for a toolkit's list of tools
)

var slash = regexp.MustCompile(`(?:^|\s)(/([\p{L}\p{N}_](?:[\p{L}\p{N}_.-]*[\p{L}\p{N}_])?)(?:/([^\s/]*[\p{L}\p{N}_]))?)`)

// MayPick reports, cheaply, whether Direct could find anything in text.
func MayPick(text string) bool {
	return strings.HasPrefix(text, "/") || strings.Contains(text, " /") || strings.Contains(text, "\n/")
}

// Direct finds the skills, toolkits and tools that text names with a slash, and
// gives the part that directs the model to them. It has no picks if there are none.
func (c *Service) Direct(ctx context.Context, actor access.Actor, req run.Request, text string) (part chat.Part, err error) {
	cast, err := c.cast(ctx, actor, req)
	if err != nil {
		return part, err
	}
	sources, err := cast.sources(ctx, cast.toolkitIDs())
	if err != nil {
		return part, err
	}
	skills, err := cast.allSkills(ctx)
	ctx, cancel := context.WithTimeout(ctx, pickWait)
	defer cancel()
	var lines []string
	names := handles(sources)
	for _, m := range slash.FindAllStringSubmatch(text, 100*maxPicks) {
		pick, line, name, toolName := chat.Pick{Text: m[1]}, "", m[2], m[3]
		if len(part.Picks) == maxPicks || slices.ContainsFunc(part.Picks, func(p chat.Pick) bool { return p.Text == pick.Text }) {
			continue
		}
		kit := slices.IndexFunc(names, func(handle string) bool { return strings.EqualFold(handle, name) })
		if kit < 0 {
			kit = slices.IndexFunc(sources, func(s tool.Source) bool { return s.ID == name })
		}
		if i := slices.IndexFunc(skills, func(s skill.Skill) bool { return s.Name == name }); i >= 0 && toolName == "" {
			pick.SkillID, line = skills[i].ID, fmt.Sprintf("Call load_skill for %q, and follow it.", name)
		} else if kit >= 0 {
			pick.ToolkitID = sources[kit].ID
			pick.Tool, line = directTo(ctx, sources[kit], toolName)
		}
		if line != "" {
			part.Picks, lines = append(part.Picks, pick), append(lines, pick.Text+": "+line)
		}
	}
	part.Type, part.Text = chat.ContextPart, "<context>The user picked these for this message.\n"+strings.Join(lines, "\n")+"\n</context>"
	return part, err
}

// directTo words a pick of one of a toolkit's tools, or of them all. It gives nothing for a tool that is not there.
func directTo(ctx context.Context, s tool.Source, toolName string) (exact, line string) {
	offers, skipped := tool.Gather(ctx, []tool.Source{s})
	var aliases []string
	for _, o := range offers {
		if strings.EqualFold(o.Name, toolName) {
			return o.Name, "Use the tool " + o.Alias + "."
		} else if len(aliases) < 3 && !o.Hidden {
			aliases = append(aliases, o.Alias)
		}
	}
	switch {
	case toolName == "" && len(aliases) > 0:
		return "", fmt.Sprintf("Use the tools of %s, such as %s.", s.Name, strings.Join(aliases, ", "))
	case len(skipped) > 0 || s.Unconnected: // it may yet answer in time for the run
		return toolName, fmt.Sprintf("Use %s. If it is not on offer, say so.", strings.TrimSpace(s.Name+" "+toolName))
	}
	return "", ""
}
