package ask

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func checked(t *testing.T, components string) string {
	var s surface
	if err := json.Unmarshal([]byte("["+components+"]"), &s.Components); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(s.check())
}

func TestAnInvalidSurfaceNamesThePlace(t *testing.T) {
	const label = `,{"id":"t","component":"Text","text":"Go"}`
	for components, want := range map[string]string{
		`{"id":"root","component":"Button","child":"t","action":{"event":{"name":"go"}}}` + label:                                                "[go] <nil>",
		`{"id":"root","component":"List","children":{"componentId":"t","path":"/rows"}}` + label:                                                 "[] <nil>",
		`{"id":"top","component":"Divider"}`:                                                                                                     `one must have the id "root"`,
		`{"id":"root","component":"Image","url":"https://elsewhere.example/a.png"}`:                                                              "components[0] (root): component must be one of Button,",
		`{"id":"root","component":"Text"}`:                                                                                                       "components[0] (root): text is required",
		`{"id":"root","component":"Text","text":"a","colour":"red"}`:                                                                             "colour is not one of its properties",
		`{"id":"root","component":"Text","text":{"call":"openUrl","args":{}}}`:                                                                   "text: call: it must be one of required,",
		`{"id":"root","component":"CheckBox","label":"A","value":true}`:                                                                          "value: it must be bound to the data",
		`{"id":"root","component":"ChoicePicker","value":{"path":"/a"},"options":[{"label":"A","value":"a"},{"label":"B","value":2}]}`:           "options: item 1: value: it must be a string",
		`{"id":"root","component":"Button","child":"t","action":{"functionCall":{"call":"openUrl","args":{"url":"https://a.example"}}}}` + label: "action: it must be",
		`{"id":"root","component":"Card","child":"root"}`:                                                                                        "components[0] (root): it is inside itself",
		`{"id":"t","component":"Divider"}` + label:                                                                                               "components[1] (t): another component has that id",
	} {
		if got := checked(t, components); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", components, got, want)
		}
	}
}

func TestASurfaceThatPassesCanBeDrawnInFewSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := []string{"root", "a", "b", "c", "d", "e", "f", "g"}
		var s surface
		below := map[string][]string{}
		for i, id := range ids {
			var list []any
			from := ids[rapid.SampledFrom([]int{0, i + 1, i + 1, i + 1, i + 1}).Draw(t, "from"):]
			if len(from) > 0 {
				below[id] = rapid.SliceOfN(rapid.SampledFrom(from), 0, 6).Draw(t, id)
			}
			for _, child := range below[id] {
				list = append(list, child)
			}
			s.Components = append(s.Components, object{"id": id, "component": "Row", "children": append([]any{}, list...)})
		}
		_, err := s.check()
		queue := []string{"root"}
		for i := 0; i < len(queue) && len(queue) <= 2*maxComponents; i++ {
			queue = append(queue, below[queue[i]]...)
		}
		if small := len(queue) <= 2*maxComponents; small != (err == nil) {
			t.Fatalf("it has %d components when drawn, and the check says %v", len(queue), err)
		}
	})
}
