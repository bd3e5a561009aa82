package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/tool"
)

// result gives a result as a model reads it. Whatever is not text is stored, and named in the text.
func (t *Toolkit) result(ctx context.Context, in tool.Input, name string, from *sdk.CallToolResult, unasked bool) tool.Result {
	result := tool.Result{IsError: from.IsError}
	var texts []string
	keep := func(name, mediaType string, data []byte) {
		texts = append(texts, t.server.Files.Add(ctx, in, &result.Output, name, mediaType, data))
	}
	for _, content := range from.Content {
		numbered := fmt.Sprintf("%s-%d", name, len(result.Files)+1)
		switch c := content.(type) {
		case *sdk.TextContent:
			texts = append(texts, c.Text)
		case *sdk.ImageContent:
			keep(numbered, c.MIMEType, c.Data)
		case *sdk.AudioContent:
			keep(numbered, c.MIMEType, c.Data)
		case *sdk.ResourceLink:
			texts = append(texts, strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", c.Name, c.URI, c.Description)))
		case *sdk.EmbeddedResource:
			if r := c.Resource; r != nil && r.Blob != nil {
				address, _, _ := strings.Cut(r.URI, "?")
				keep(path.Base(address), r.MIMEType, r.Blob)
			} else if r != nil {
				texts = append(texts, r.Text)
			}
		}
	}
	if len(texts) == 0 && from.StructuredContent != nil {
		data, _ := json.Marshal(from.StructuredContent) // it was decoded from JSON
		texts = append(texts, string(data))
	}
	if unasked {
		texts = append(texts, "[The server asked a question during this call. It was declined, since it may have been meant for another call. Calling the tool again, by itself, may work.]")
	}
	result.Text = strings.Join(texts, "\n")
	return result
}
