package rule

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/ext"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// costLimit bounds a condition's work, in CEL's own units, whatever a model puts in the arguments.
const costLimit = 200_000

type condition func(o tool.Offer, risk chat.Risk, arguments string) (bool, error)

var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(ext.Strings(), cel.CrossTypeNumericComparisons(true), cel.Variable("args", cel.MapType(cel.StringType, cel.DynType)),
		cel.Variable("tool", cel.StringType), cel.Variable("toolkit", cel.StringType), cel.Variable("risk", cel.StringType))
})

func newCondition(source string) (condition, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("line %d, column %d: %s", first.Location.Line(), first.Location.Column()+1, strings.TrimSuffix(first.Message, " (in container '')"))
	}
	if out := tree.OutputType(); !out.IsExactType(cel.BoolType) && !out.IsExactType(cel.DynType) {
		return nil, errors.New("a condition must be true or false, as args.amount > 1000 is")
	}
	program, err := env.Program(tree, cel.CostLimit(costLimit))
	return func(o tool.Offer, risk chat.Risk, arguments string) (bool, error) {
		var args map[string]any
		if err := json.Unmarshal([]byte(arguments), &args); err != nil {
			return false, err
		}
		out, _, err := program.Eval(map[string]any{"args": args, "tool": o.Name, "toolkit": o.ToolkitID, "risk": string(risk)})
		if err != nil {
			// A rule about args.amount is not about the tools that have no amount.
			if strings.HasPrefix(err.Error(), "no such key") {
				err = nil
			}
			return false, err
		}
		holds, ok := out.Value().(bool)
		if !ok {
			return false, errors.New("the condition was neither true nor false")
		}
		return holds, nil
	}, err
}
