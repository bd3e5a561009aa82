package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/parley-chat/parley/internal/config"
)

// welcome is what the server prints once it is up: where it is, and what to do first.
func welcome(listening *net.TCPAddr, conf config.File, data, setupPath string) string {
	host := listening.IP.String()
	if listening.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	local := net.JoinHostPort(host, strconv.Itoa(listening.Port))
	link := strings.TrimSuffix(cmp.Or(conf.PublicURL, "http://"+local), "/") + "/"

	text := fmt.Sprintf("Parley is listening on %s, with its data in %s.\n\n", local, data)
	if setupPath != "" {
		text += fmt.Sprintf("Open this one-time link to create the admin:\n\n    %s%s\n\n", link, setupPath)
	} else {
		text += fmt.Sprintf("Open %s\n\n", link)
	}
	// SSH_CONNECTION is the client's address and port, then the server's.
	if ssh := strings.Fields(os.Getenv("SSH_CONNECTION")); len(ssh) == 4 && conf.PublicURL == "" && net.ParseIP(host).IsLoopback() {
		target := ssh[2]
		if name := os.Getenv("USER"); name != "" {
			target = name + "@" + target
		}
		if ssh[3] != "22" {
			target = "-p " + ssh[3] + " " + target
		}
		text += fmt.Sprintf("You are on SSH, so first run this on your own computer:\n\n    ssh -N -L %d:%s %s\n\n", listening.Port, local, target)
	}
	if len(conf.Auth.Admins) > 0 && conf.Auth.Proxy == nil {
		text += fmt.Sprintf("An admin who has no account yet gets one with: parley user add %s --data %q\n\n", conf.Auth.Admins[0], data)
	}
	return text
}

// wsaAddrInUse is what Windows reports in place of EADDRINUSE.
const wsaAddrInUse = syscall.Errno(10048)

func listenAdvice(address string, err error) error {
	host, port, _ := net.SplitHostPort(address)
	number, bad := strconv.Atoi(port)
	switch {
	case bad != nil:
		return fmt.Errorf("--listen must be an address and a port, such as 127.0.0.1:8080: %w", err)
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, wsaAddrInUse):
		return fmt.Errorf("port %d is in use. If Parley is running already, open http://%s. Otherwise choose another port: add --listen %s",
			number, net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), net.JoinHostPort(host, strconv.Itoa(number+1)))
	}
	return err
}
