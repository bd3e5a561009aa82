package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/parley-chat/parley/internal/app"
	"github.com/parley-chat/parley/internal/config"
)

// Together they stay under the 30 s that Kubernetes allows.
const (
	toolGrace    = 20 * time.Second
	requestGrace = 3 * time.Second
)

type serve struct {
	Listen string `help:"Address to listen on." default:"127.0.0.1:8080" env:"PARLEY_LISTEN"`
	Config string `help:"YAML config file." type:"path" placeholder:"FILE" env:"PARLEY_CONFIG"`
}

func (c serve) Run(where storage) error {
	conf, err := config.Load(c.Config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return listenAdvice(c.Listen, err)
	}
	signalled, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restoreSignals()
	parley, err := app.Start(signalled, where.Data, where.Database, conf)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: parley.Handler, ReadHeaderTimeout: 20 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	fmt.Print(welcome(listener.Addr().(*net.TCPAddr), conf, where.Data, parley.SetupPath))

	select {
	case err = <-failed:
	case <-signalled.Done():
	}
	restoreSignals() // so that a second Ctrl-C ends it at once
	slog.Info("shutting down; answers go on at the next start")
	draining, cancel := context.WithTimeout(context.Background(), toolGrace)
	defer cancel()
	parley.Drain(draining)
	closing, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	if server.Shutdown(closing) != nil {
		_ = server.Close()
	}
	return errors.Join(err, parley.Close())
}
