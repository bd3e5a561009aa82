package ask

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	maxComponents = 300
	maxDepth      = 20
)

// property checks a value, and notes on the component what it refers to.
type property func(c *component, value any) error

// component is what the check has learnt of one.
type component struct {
	place    string
	children []string
	event    string
}

// kinds is A2UI's basic catalogue, without what would load from another site.
// A name that ends with ! is required.
var kinds = map[string]map[string]property{
	"Text":    {"text!": dynamic[string], "variant": oneOf("h1 h2 h3 h4 h5 caption body")},
	"Icon":    {"name!": dynamic[string]},
	"Row":     {"children!": children, "justify": justify, "align": align},
	"Column":  {"children!": children, "justify": justify, "align": align},
	"List":    {"children!": children, "direction": oneOf("vertical horizontal"), "align": align},
	"Card":    {"child!": child},
	"Tabs":    {"tabs!": listOf(map[string]property{"title!": dynamic[string], "child!": child})},
	"Modal":   {"trigger!": child, "content!": child},
	"Divider": {"axis": oneOf("horizontal vertical")},
	"Button":  {"child!": child, "action!": action, "variant": oneOf("default primary borderless"), "checks": checks},
	"TextField": {
		"label!": dynamic[string], "value!": bound, "variant": oneOf("shortText longText number obscured"),
		"validationRegexp": plain[string], "checks": checks,
	},
	"CheckBox": {"label!": dynamic[string], "value!": bound, "checks": checks},
	"ChoicePicker": {
		"options!": listOf(map[string]property{"label!": dynamic[string], "value!": plain[string]}), "value!": bound,
		"label": dynamic[string], "variant": oneOf("mutuallyExclusive multipleSelection"), "displayStyle": oneOf("checkbox chips"),
		"filterable": plain[bool], "checks": checks,
	},
	"Slider": {"value!": bound, "max!": plain[float64], "min": plain[float64], "label": dynamic[string], "checks": checks},
	"DateTimeInput": {
		"value!": bound, "label": dynamic[string], "enableDate": plain[bool], "enableTime": plain[bool],
		"min": dynamic[string], "max": dynamic[string], "checks": checks,
	},
}

var (
	common  = map[string]property{"id!": plain[string], "component!": plain[string], "weight": plain[float64], "accessibility": plain[object]}
	justify = oneOf("start center end spaceAround spaceBetween spaceEvenly stretch")
	align   = oneOf("start center end stretch")
	checks  = listOf(map[string]property{"condition!": dynamic[bool], "message!": plain[string]})
	// functions leaves out openUrl, by which a surface could send its data away.
	functions = oneOf("required regex length numeric email formatString formatNumber formatCurrency formatDate pluralize and or not")
)

// check names the first place that is wrong, or gives the events of the surface's buttons.
func (s surface) check() (events []string, err error) {
	if len(s.Components) > maxComponents {
		return nil, fmt.Errorf("it has more than %d components", maxComponents)
	}
	byID := map[string]*component{}
	for i, fields := range s.Components {
		id, _ := fields["id"].(string)
		kind, _ := fields["component"].(string)
		c, properties := &component{place: fmt.Sprintf("components[%d] (%s)", i, id)}, maps.Clone(kinds[kind])
		if properties == nil {
			return nil, fmt.Errorf("%s: component must be one of %s", c.place, strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
		}
		maps.Copy(properties, common)
		if err := c.read(properties, fields); err != nil {
			return nil, fmt.Errorf("%s: %w", c.place, err)
		}
		if byID[id] != nil {
			return nil, fmt.Errorf("%s: another component has that id", c.place)
		}
		byID[id] = c
	}
	if byID["root"] == nil {
		return nil, errors.New(`components: one must have the id "root"`)
	}

	// Counting each time that a component is drawn refuses circles, and trees that double at each level.
	drawn := 0
	var draw func(c *component, depth int) error
	draw = func(c *component, depth int) error {
		if drawn++; depth > maxDepth || drawn > 2*maxComponents {
			return fmt.Errorf("%s: it is inside itself, or nested too deeply or too often", c.place)
		}
		if c.event != "" && !slices.Contains(events, c.event) {
			events = append(events, c.event)
		}
		for _, id := range c.children {
			if byID[id] == nil {
				return fmt.Errorf("%s: there is no component with the id %q", c.place, id)
			}
			if err := draw(byID[id], depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	err = draw(byID["root"], 1)
	return events, err
}

func (c *component) read(properties map[string]property, fields object) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if properties[name] == nil && properties[name+"!"] == nil || strings.HasSuffix(name, "!") {
			return fmt.Errorf("%s is not one of its properties", name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		name, required := strings.CutSuffix(key, "!")
		if value, given := fields[name]; given {
			if err := properties[key](c, value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		} else if required {
			return fmt.Errorf("%s is required", name)
		}
	}
	return nil
}

func plain[T any](_ *component, value any) error {
	want, ok := value.(T)
	if ok {
		return nil
	}
	switch any(want).(type) {
	case string:
		return errors.New("it must be a string")
	case float64:
		return errors.New("it must be a number")
	case bool:
		return errors.New("it must be true or false")
	}
	return errors.New("it must be an object")
}

// dynamic is a plain value, one from the data, or one that a function gives.
func dynamic[T any](c *component, value any) error {
	switch fields, _ := value.(object); {
	case fields == nil:
		return plain[T](c, value)
	case fields["call"] != nil:
		return c.read(map[string]property{"call!": functions, "args": plain[object], "returnType": plain[string]}, fields)
	}
	return bound(c, value)
}

// bound is an input's value, which would be lost if it were not in the data.
func bound(_ *component, value any) error {
	fields, _ := value.(object)
	if _, ok := fields["path"].(string); !ok || len(fields) > 1 {
		return errors.New(`it must be bound to the data, as {"path": "/name"}`)
	}
	return nil
}

func oneOf(words string) property {
	return func(_ *component, value any) error {
		if word, _ := value.(string); !slices.Contains(strings.Fields(words), word) {
			return fmt.Errorf("it must be one of %s", strings.ReplaceAll(words, " ", ", "))
		}
		return nil
	}
}

func listOf(properties map[string]property) property {
	return func(c *component, value any) error {
		list, ok := value.([]any)
		if !ok {
			return errors.New("it must be a list")
		}
		for i, item := range list {
			fields, _ := item.(object)
			if err := c.read(properties, fields); err != nil {
				return fmt.Errorf("item %d: %w", i, err)
			}
		}
		return nil
	}
}

func child(c *component, value any) error {
	id, ok := value.(string)
	if c.children = append(c.children, id); !ok {
		return errors.New("it must be the id of another component")
	}
	return nil
}

// children are ids, or a template that is drawn for each item of a list in the data.
func children(c *component, value any) error {
	list, ok := value.([]any)
	if template, is := value.(object); is {
		return c.read(map[string]property{"componentId!": child, "path!": plain[string]}, template)
	} else if !ok {
		return errors.New("it must be a list of ids")
	}
	for i, id := range list {
		if err := child(c, id); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

func action(c *component, value any) error {
	fields, _ := value.(object)
	event, _ := fields["event"].(object)
	if c.event, _ = event["name"].(string); c.event == "" || len(fields) > 1 {
		return errors.New(`it must be {"event": {"name": "..."}}`)
	}
	return c.read(map[string]property{"name!": plain[string], "context": plain[object]}, event)
}
