package transfer

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
)

// writeMarkdown writes a tree whose messages are one branch, in order.
func writeMarkdown(to io.Writer, t conversation.Tree) error {
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, "# %s\n", plain(t.Title))
	for _, m := range t.Messages {
		fmt.Fprintf(w, "\n## %s\n\n*%s*\n", plain(speaker(m)), time.UnixMilli(m.CreatedAt).UTC().Format("2 January 2006, 15:04 UTC"))
		for _, p := range m.Parts {
			if text := markdownOf(p); text != "" {
				fmt.Fprintf(w, "\n%s\n", text)
			}
		}
		if m.Status == chat.MessageInterrupted {
			fmt.Fprint(w, "\n*This answer was stopped.*\n")
		}
	}
	return w.Flush()
}

func speaker(m chat.Message) string {
	if m.Role == chat.User {
		return "You"
	}
	name := "Assistant"
	for _, p := range m.Parts {
		if p.Done != nil && p.Done.Model != "" {
			name = "Assistant (" + p.Done.Model + ")"
		}
	}
	return name
}

func markdownOf(p chat.Part) string {
	switch text := closeFence(strings.Trim(p.Text, "\r\n")); {
	case p.File != nil:
		return fileLink(*p.File)
	case p.Call != nil:
		call := folded(fmt.Sprintf("Tool: %s (%s)", cmp.Or(p.Call.Tool, p.Call.Name), p.Call.Status), texts(fenced("json", p.Text), fenced("", p.Call.Result)))
		for _, f := range p.Call.Files {
			call += "\n\n" + fileLink(f)
		}
		return call
	case p.Notice != nil:
		kind := strings.ReplaceAll(string(p.Notice.Kind), "_", " ")
		return "> **Note (" + kind + ")** " + plain(p.Notice.Subject+" "+p.Notice.Detail)
	case text == "":
	case p.Type == chat.TextPart:
		return text
	case p.Type == chat.ReasoningPart:
		return folded("Reasoning", text)
	case p.Type == chat.SystemPart:
		return folded("Instructions", text)
	}
	return ""
}

func fileLink(f chat.Attachment) string {
	if f.ID == "" {
		return "*File: " + plain(f.Name) + " (not included)*"
	}
	link := markdownLink(f.Name, (&url.URL{Path: filePath(f)}).EscapedPath())
	if strings.HasPrefix(f.MediaType, "image/") {
		return "!" + link
	}
	return link
}

var (
	markup   = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`)
	brackets = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20")
)

// plain gives text as one line that shows as it is.
func plain(text string) string { return markup.Replace(strings.Join(strings.Fields(text), " ")) }

func markdownLink(words, address string) string {
	return "[" + plain(words) + "](" + brackets.Replace(address) + ")"
}

func folded(summary, body string) string {
	return "<details>\n<summary>" + html.EscapeString(summary) + "</summary>\n\n" + body + "\n\n</details>"
}

// fenced uses more backticks than code has in a row.
func fenced(language, code string) string {
	longest, run := 2, 0
	for _, c := range []byte(code) {
		if run++; c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimRight(code, "\n") + "\n" + fence
}

// closeFence keeps text that stops within a block of code from making code of all that follows.
func closeFence(text string) string {
	open := ""
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, "`")
		switch fence := line[:len(line)-len(rest)]; {
		case open == "" && len(fence) >= 3 && !strings.Contains(rest, "`"):
			open = fence
		case open != "" && strings.TrimSpace(strings.ReplaceAll(line, "`", "")) == "" && strings.Contains(line, open):
			open = ""
		}
	}
	if open != "" {
		return text + "\n" + open
	}
	return text
}
