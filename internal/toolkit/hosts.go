package toolkit

import (
	"context"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/store"
)

const hostsSetting = "allowed_hosts"

// AllowedHosts are the private addresses that any user's toolkit may reach.
type AllowedHosts struct {
	Hosts []string `json:"hosts" maxItems:"500" doc:"Names, *.names and addresses, each with an optional port, and CIDR blocks."`
}

// Hosts gives the list.
func (c *Service) Hosts(ctx context.Context, actor access.Actor) (AllowedHosts, error) {
	if err := actor.ManageServer(); err != nil {
		return AllowedHosts{}, err
	}
	entries, err := c.hostEntries(ctx)
	return AllowedHosts{append([]string{}, entries...)}, err
}

// SaveHosts replaces the list. Connections that it no longer covers are cut.
func (c *Service) SaveHosts(ctx context.Context, actor access.Actor, in AllowedHosts) error {
	if err := actor.ManageServer(); err != nil {
		return err
	}
	var entries []string
	for _, entry := range in.Hosts {
		entries = append(entries, strings.ToLower(strings.TrimSpace(entry)))
	}
	entries = slices.Compact(slices.Sorted(slices.Values(entries)))
	hosts, err := parseHosts(entries)
	if err != nil {
		return fault.Invalid("hosts", "%v.", err)
	}
	c.savingHosts.Lock()
	defer c.savingHosts.Unlock()
	ctx = context.WithoutCancel(ctx) // or it might be saved and not in force
	if err := c.store.Write(ctx, func(tx *store.Tx) error { return tx.SaveSetting(ctx, hostsSetting, strings.Join(entries, " ")) }); err != nil {
		return err
	}
	c.guard.Allow(hosts)
	return nil
}

func (c *Service) loadHosts(ctx context.Context) error {
	entries, err := c.hostEntries(ctx)
	if err != nil {
		return err
	}
	hosts, err := parseHosts(entries)
	c.guard.Allow(hosts)
	return err
}

func (c *Service) hostEntries(ctx context.Context) ([]string, error) {
	rows, err := c.store.Settings(ctx)
	for _, row := range rows {
		if row.Name == hostsSetting {
			return strings.Fields(row.Value), nil
		}
	}
	return nil, err
}

func parseHosts(entries []string) (hosts []outbound.Host, err error) {
	for _, entry := range entries {
		host, err := outbound.ParseHost(entry)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	return hosts, nil
}
