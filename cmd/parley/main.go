// Parley is a self-hosted workspace where a team chats with AI agents.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"github.com/parley-chat/parley/internal/api"
)

// storage says where the data is, for every command that needs it.
type storage struct {
	Data     string `help:"Folder for the database, files and secret key." default:"${data}" type:"path" placeholder:"DIR" env:"PARLEY_DATA"`
	Database string `help:"Use PostgreSQL instead of SQLite." placeholder:"postgres://..." env:"PARLEY_DATABASE"`
}

type commands struct {
	Storage storage     `embed:""`
	Serve   serve       `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	User    user        `cmd:"" help:"Add a user, or reset a password."`
	Extract extractFile `cmd:"" help:"Print the Markdown that an agent would read from a file."`
	OpenAPI openAPI     `cmd:"" name:"openapi" help:"Print the OpenAPI document."`
}

func main() {
	var cli commands
	ctx := kong.Parse(&cli, kong.Name("parley"), kong.Description("A workspace where a team chats with AI agents."),
		kong.Vars{"data": filepath.Join(xdg.DataHome, "parley")})
	if err := ctx.Run(cli.Storage); err != nil {
		fmt.Fprintln(os.Stderr, "parley:", err)
		os.Exit(1)
	}
}

type openAPI struct{}

func (openAPI) Run() error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(api.OpenAPI())
}
