package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/parley-chat/parley/internal/app"
	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/live"
)

type user struct {
	Add   addUser `cmd:"" help:"Add a user."`
	Reset reset   `cmd:"" name:"reset-password" help:"Give a user a new password, and end their sign-ins."`
}

type account struct {
	Email         string `arg:"" help:"The user's email address."`
	PasswordStdin bool   `help:"Read the password from standard input, instead of making one up."`
}

type addUser struct {
	Account account `embed:""`
	Name    string  `help:"The name that others see."`
	Admin   bool    `help:"Let them manage the server."`
}

type reset struct {
	Account account `embed:""`
}

func (c addUser) Run(where storage) error {
	return c.Account.change(where, func(ctx context.Context, accounts *auth.Service, password string) error {
		_, err := accounts.AddUser(ctx, auth.Account{Email: c.Account.Email, Name: c.Name, Password: password, Admin: c.Admin})
		return err
	})
}

func (c reset) Run(where storage) error {
	return c.Account.change(where, func(ctx context.Context, accounts *auth.Service, password string) error {
		return accounts.ResetPassword(ctx, c.Account.Email, password)
	})
}

// change works on the database directly, also while the server runs.
func (a account) change(where storage, fn func(context.Context, *auth.Service, string) error) error {
	password := strings.ToLower(rand.Text()[:16])
	if a.PasswordStdin {
		input := bufio.NewScanner(os.Stdin)
		input.Scan()
		password = input.Text()
	}
	ctx := context.Background()
	if _, err := os.Stat(filepath.Join(where.Data, "parley.db")); err != nil && where.Database == "" {
		return fmt.Errorf("there is no Parley database in %s; give the server's --data or --database, or start the server once", where.Data)
	}
	s, err := app.OpenStore(ctx, where.Data, where.Database)
	if err != nil {
		return err
	}
	if err := errors.Join(fn(ctx, auth.New(s, &live.Memory{}, config.Auth{}), password), s.Close()); err != nil {
		return err
	}
	if a.PasswordStdin {
		fmt.Printf("%s can now sign in.\n", a.Email)
	} else {
		fmt.Printf("%s can now sign in with the password %s\n", a.Email, password)
	}
	return nil
}
