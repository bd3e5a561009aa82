package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/parley-chat/parley/internal/llm"
)

const example = `secret_key: ${PARLEY_SECRET_KEY}  # 32+ characters
auth:
  admins: [admin@example.test]
  proxy:
    header: X-Forwarded-Email
    secret: ${PROXY_SECRET}
public_url: https://example.test/ai/
titles: model
providers:
  - id: local
    kind: openai-chat
    base_url: http://127.0.0.1:8081/v1
    api_key: ${KEY}
    models:
      - {id: small, context_window: 128000}
      - {id: other, max_output: 4096, vision: true, reasoning: false, prices: {input: 1, output: 2.5}}
toolkits:
  - {id: crm, kind: mcp, url: "http://127.0.0.1:9000/mcp", timeout: 30s}
  - {id: disk, kind: mcp, command: [mcp-server-filesystem, /srv/docs]}
agents:
  - id: helper
    name: Helper
    model: local/small
    fallback: [local/other]
    instructions: |
      Be brief.
      Olá.
    toolkits: [crm]
    preapproved: [crm/add_note]
    step_limit: 0
`

func TestTheExampleReadsTheSameAsAnyEditorSavesIt(t *testing.T) {
	key := strings.Repeat("k", 32)
	t.Setenv("PARLEY_SECRET_KEY", key)
	t.Setenv("PROXY_SECRET", "proxy")
	t.Setenv("KEY", "key")
	want := File{
		SecretKey: key, PublicURL: "https://example.test/ai/", Titles: TitlesByModel,
		Auth: Auth{Admins: []string{"admin@example.test"}, Proxy: &Proxy{Header: "X-Forwarded-Email", Secret: "proxy"}},
		Providers: []Provider{{ID: "local", Kind: "openai-chat", BaseURL: "http://127.0.0.1:8081/v1", APIKey: "key", Models: []Model{
			{ID: "small", ContextWindow: 128000},
			{ID: "other", MaxOutput: 4096, Vision: new(true), Reasoning: new(false), Prices: &llm.Prices{Input: 1, Output: 2.5}},
		}}},
		Toolkits: []Toolkit{
			{ID: "crm", Kind: "mcp", URL: "http://127.0.0.1:9000/mcp", Timeout: Duration(30 * time.Second)},
			{ID: "disk", Kind: "mcp", Command: []string{"mcp-server-filesystem", "/srv/docs"}},
		},
		Agents: []Agent{{
			ID: "helper", AgentSpec: AgentSpec{
				Name: "Helper", Model: "local/small", Fallback: []string{"local/other"}, Instructions: "Be brief.\nOlá.\n",
				Toolkits: []string{"crm"}, Preapproved: []string{"crm/add_note"}, StepLimit: 0,
			},
		}},
	}
	crlf := strings.ReplaceAll(example, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"plain": example, "CRLF": crlf, "BOM": "\uFEFF" + example, "with a marker": "# Parley\n---\n" + example,
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAnEmptyFileGivesTheDefaults(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing yet\n", "---\n", "agents:\n"} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, File{}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestAVariableStaysOneValueWhateverItHolds(t *testing.T) {
	const value = "a: [b] # \"c\"\ntitles: ${OTHER}"
	t.Setenv("VALUE", value)
	t.Setenv("EMPTY", "")
	for written, want := range map[string]string{
		`${VALUE}`:             value,
		`"<${VALUE}${EMPTY}>"`: "<" + value + ">",
		"|\n      ${VALUE}\n":  value + "\n",
		`$${VALUE} $VALUE $5`:  "${VALUE} $VALUE $5",
		`plain # ${UNSET}`:     "plain",
	} {
		f, err := Parse([]byte("agents:\n  - id: a\n    instructions: " + written))
		if err != nil || f.Agents[0].Instructions != want {
			t.Errorf("%s: got %+v, %v", written, f.Agents, err)
		}
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	const provider = "providers:\n  - id: p\n    models: [{id: m}]\n"
	for text, want := range map[string]string{
		"titles: model\n\ntitle: x":                                                  `line 3: unknown field "title"`,
		"# one\n# two\nauth:\n  # four\n  admin: []":                                 `line 5: unknown field "admin"`,
		provider + "    apikey: x":                                                   `line 4: unknown field "apikey"`,
		"titles: model\ntitles: model":                                               "line 2:",
		"titles: model\n---\ntitles: model":                                          "one YAML document",
		"\nsecret_key: ${PARLEY_UNSET}":                                              "line 2: the environment variable PARLEY_UNSET is not set",
		"secret_key: short":                                                          "line 1: secret_key: must have at least 32",
		"titles: never":                                                              "line 1: titles:",
		"public_url: example.test/ai":                                                "line 1: public_url:",
		"auth:\n  admins: [root]":                                                    "line 2: auth.admins[0]:",
		"auth:\n  proxy:\n    header: X":                                             "line 3: auth.proxy.secret: is required",
		provider + "  - id: p":                                                       `line 4: providers[1].id: "p" is used twice`,
		provider + "agents:\n  - {id: a, model: p/typo}":                             "line 5: agents[0].model: the provider p does not list",
		"agents:\n  - {id: a, fallback: [gpt]}":                                      "line 2: agents[0].fallback: must be provider/model",
		"agents:\n  - {id: a/b}":                                                     "line 2: agents[0].id:",
		"agents:\n  - {id: a, toolkits: [crm]}":                                      `line 2: agents[0].toolkits: there is no toolkit "crm"`,
		"agents:\n  - {id: a, preapproved: [send]}":                                  "line 2: agents[0].preapproved:",
		"agents:\n  - {id: a, step_limit: 1000}":                                     "line 2: agents[0].step_limit: must be from 0 to 999",
		"toolkits:\n  - {id: t, kind: mcp}":                                          "line 2: toolkits[0]: needs either url or command",
		"toolkits:\n  - {id: t, kind: mcp, url: localhost}":                          "line 2: toolkits[0].url:",
		"toolkits:\n  - {id: t, kind: openapi, url: 'http://a'}":                     "line 2: toolkits[0].spec: is required",
		"toolkits:\n  - {id: t, kind: openapi, url: 'http://a', spec: s, oauth: {}}": "line 2: toolkits[0].oauth: needs both",
		"toolkits:\n  - {id: t, kind: sql, url: 'postgres://u@a/b?sslkey=k'}":        "line 2: toolkits[0].url: its only option",
		"toolkits:\n  - {id: t, kind: mcp, url: 'http://a', row_limit: 5}":           "line 2: toolkits[0].row_limit: is not for",
		"toolkits:\n  - {id: t, command: [x], headers: {a: b}}":                      "line 2: toolkits[0].headers:",
		"toolkits:\n  - {id: t, command: [x], timeout: 30}":                          "line 2: a length of time needs its unit",
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(text, "\n", newline)
			if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
		}
	}
}

func TestErrorsQuoteNoSecret(t *testing.T) {
	t.Setenv("KEY", "hunter2")
	for _, text := range []string{
		"secret_key: hunter2",
		"secret_key: hunter2\nunknown: 1",
		"secret_key: \"hunter2\nauth: {}",
		"secret_key: [hunter2]",
		"secret_key: *hunter2",
		"secret_key: |hunter2",
		"secret_key: hunter2: x",
		"secret_key:hunter2",
		"auth: ${KEY}",
		"providers:\n  - {id: p, api_key:hunter2}",
		"toolkits:\n  - {id: t, kind: mcp, url: 'ftp://user:${KEY}@example.test'}",
		"toolkits:\n  - {id: t, kind: mcp, headers: Bearer hunter2}",
	} {
		if _, err := Parse([]byte(text)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestLoadNamesTheFileAndEveryMistakeInIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "parley.yaml")
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a missing file gave %v", err)
	}
	if err := os.WriteFile(path, []byte("secret_key: short\ntitles: never"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path+": line 1") || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
