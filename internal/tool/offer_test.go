package tool

import (
	"context"
	"errors"
	"flag"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The same cases at every run. -rapid.seed tries others.
func init() { _ = flag.Set("rapid.seed", "1") }

// What the two strictest providers allow in a tool's name.
var providerRules = []*regexp.Regexp{
	regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`),            // OpenAI
	regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,63}$`), // Gemini
}

func acceptedByAll(name string) bool {
	return !slices.ContainsFunc(providerRules, func(rule *regexp.Regexp) bool { return !rule.MatchString(name) })
}

func source(id string, names ...string) Source {
	var list List
	for _, name := range names {
		list = append(list, Tool{Name: name})
	}
	return Source{ID: id, Name: "The " + id, Toolkit: list}
}

func aliases(sources []Source, reserved ...string) (list []string) {
	offers, _ := Gather(context.Background(), sources, reserved...)
	for _, o := range offers {
		list = append(list, o.Alias)
	}
	return list
}

func TestToolsAreOfferedByToolkitThenName(t *testing.T) {
	got := aliases([]Source{source("disk", "write", "read", "read"), source("crm", "read"), source("", "plan")})
	if want := []string{"disk__read", "disk__write", "crm__read", "plan"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// Fault P5. Stored conversations hold aliases, so this one must never change.
func TestALongNameWithDotsGetsAStableAlias(t *testing.T) {
	got := aliases([]Source{source("customer-relationship-manager1", "crm.contacts.search.by_company_and_region.v2b")})
	if want := "tb4f2b90b_crm_contacts_search_by_company_and_region_v2b"; !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryToolGetsAnAliasOfItsOwnThatProvidersAccept(t *testing.T) {
	name := rapid.OneOf(rapid.StringMatching(`[ab_.]{0,4}`), rapid.StringMatching(`[a-z0-9_-]{40,70}`), rapid.String())
	distinct := rapid.SliceOfNDistinct(name, 1, 5, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		var sources, shuffled []Source
		count := 0
		for _, id := range distinct.Draw(t, "toolkits") {
			names := distinct.Draw(t, "tools")
			sources, count = append(sources, source(id, names...)), count+len(names)
			shuffled = append(shuffled, source(id, rapid.Permutation(names).Draw(t, "shuffled")...))
		}
		reserved := distinct.Draw(t, "reserved")
		offers, _ := Gather(t.Context(), sources, reserved...)
		if len(offers) != count {
			t.Fatalf("%d of %d tools are offered", len(offers), count)
		}
		taken := slices.Clone(reserved)
		for _, o := range offers {
			fits := acceptedByAll("t01234567_" + o.Name)
			if !acceptedByAll(o.Alias) || slices.Contains(taken, o.Alias) || fits && !strings.HasSuffix(o.Alias, o.Name) {
				t.Fatalf("%q is offered as %q, beside %q", o.Name, o.Alias, taken)
			}
			taken = append(taken, o.Alias)
		}
		if again := aliases(shuffled, reserved...); !slices.Equal(again, taken[len(reserved):]) {
			t.Fatalf("listed in another order, the tools are %q", again)
		}
	})
}

func TestAMadeUpNameIsChangedOnlyIfAProviderWouldRefuseIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.OneOf(rapid.StringMatching(`[a-z0-9_.-]{0,70}`), rapid.String()).Draw(t, "name")
		if got := Accepted(name); !acceptedByAll(got) || acceptedByAll(name) && got != name {
			t.Fatalf("got %q", got)
		}
	})
}

type down struct{ error }

func (d down) Tools(context.Context) ([]Tool, error) { return nil, d.error }

func TestAToolkitThatIsDownIsSkippedAndNamed(t *testing.T) {
	cause := errors.New("no answer")
	offers, skipped := Gather(t.Context(), []Source{{Name: "CRM", Toolkit: down{cause}}, source("disk", "read")})
	if len(offers) != 1 || offers[0].Toolkit != "The disk" || !reflect.DeepEqual(skipped, []Skipped{{"CRM", cause}}) {
		t.Errorf("got %+v and %+v", offers, skipped)
	}
}

func TestPreapprovalIsForOneToolOfOneToolkit(t *testing.T) {
	disk := source("disk", "delete", "write")
	disk.Preapproved = []string{"write"}
	offers, _ := Gather(t.Context(), []Source{disk, source("crm", "write")})
	var got []bool
	for _, o := range offers {
		got = append(got, o.Preapproved)
	}
	if !slices.Equal(got, []bool{false, true, false}) {
		t.Errorf("got %+v", offers)
	}
}
