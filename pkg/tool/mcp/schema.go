package mcp

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A constraint narrows the schema of one argument.
type constraint func(*jsonschema.Schema)

func between(least, most float64) constraint {
	return func(s *jsonschema.Schema) { s.Minimum, s.Maximum = &least, &most }
}

func atLeast(least float64) constraint { return func(s *jsonschema.Schema) { s.Minimum = &least } }

func matching(pattern string) constraint { return func(s *jsonschema.Schema) { s.Pattern = pattern } }

func oneOf(values ...any) constraint { return func(s *jsonschema.Schema) { s.Enum = values } }

// schemaOf describes T. The rules are by property; "a.b" is b in the items of a.
func schemaOf[T any](rules map[string]constraint) *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // the types are ours
	}
	plainLists(schema)
	for path, apply := range rules {
		if list, name, nested := strings.Cut(path, "."); nested {
			apply(schema.Properties[list].Items.Properties[name])
		} else {
			apply(schema.Properties[path])
		}
	}
	return schema
}

// plainLists gives each property one type, since some clients refuse "null or array".
func plainLists(s *jsonschema.Schema) {
	if len(s.Types) > 0 {
		s.Type, s.Types = s.Types[len(s.Types)-1], nil
	}
	if s.Items != nil {
		plainLists(s.Items)
	}
	for _, property := range s.Properties {
		plainLists(property)
	}
}

// validatorSteps matches the way that the SDK's validator took, and keeps the last place.
var validatorSteps = regexp.MustCompile(`^validating "arguments": (?:validating (\S+): )*`)

// explainArguments rewords the validator's refusals, which do not say what would be right.
func (s *server) explainArguments(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, request)
		answer, _ := result.(*sdk.CallToolResult)
		if answer == nil || answer.GetError() == nil {
			return result, err
		}
		said := answer.GetError().Error()
		if steps := validatorSteps.FindStringSubmatch(said); steps != nil {
			tool := request.(*sdk.CallToolRequest).Params.Name
			place := strings.NewReplacer("/items", "[]", "/properties/", ".").Replace(strings.TrimPrefix(steps[1], "root"))
			text := "bad-argument: " + tool + place + ": " + said[len(steps[0]):] + "\n" + tool + " takes " + outline(s.inputs[tool])
			answer.Content = []sdk.Content{&sdk.TextContent{Text: text}}
		}
		return result, err
	}
}

// outline gives the shape of a schema, as in {urls?: [string], budget?: integer}.
func outline(s *jsonschema.Schema) string {
	switch s.Type {
	case "array":
		return "[" + outline(s.Items) + "]"
	case "object":
		var fields []string
		for _, name := range s.PropertyOrder {
			separator := "?: "
			if slices.Contains(s.Required, name) {
				separator = ": "
			}
			fields = append(fields, name+separator+outline(s.Properties[name]))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return s.Type
}
