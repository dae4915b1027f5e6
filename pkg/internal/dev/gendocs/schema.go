package main

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/citekit/citekit/pkg/stream"
)

// recordSchemas returns a schema for each record type, titled by that type.
func recordSchemas() ([]*jsonschema.Schema, error) {
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {Type: "object"},
		reflect.TypeFor[[]byte]():          {Type: "string", ContentEncoding: "base64"},
	}}
	var schemas []*jsonschema.Schema
	for _, record := range stream.Records() {
		schema, err := jsonschema.ForType(reflect.TypeOf(record), options)
		if err != nil {
			return nil, err
		}
		schema.Title = string(record.RecordType())
		schema.AdditionalProperties = nil // a record keeps the fields of the one that it replaces
		schemas = append(schemas, schema)
	}
	return schemas, nil
}

// schemaFile accepts a type that it does not know, as readers must.
func schemaFile(records []*jsonschema.Schema) (string, error) {
	root := &jsonschema.Schema{
		Schema:     "https://json-schema.org/draft/2020-12/schema",
		Title:      "One line of a citekit stream",
		Type:       "object",
		Required:   []string{"type"},
		Properties: map[string]*jsonschema.Schema{"type": {Type: "string"}},
		Defs:       map[string]*jsonschema.Schema{},
	}
	for _, record := range records {
		root.Defs[record.Title] = record
		root.AllOf = append(root.AllOf, &jsonschema.Schema{
			If:   &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{"type": {Const: new(any(record.Title))}}},
			Then: &jsonschema.Schema{Ref: "#/$defs/" + record.Title},
		})
	}
	text, err := json.MarshalIndent(root, "", "  ")
	return string(text) + "\n", err
}

func recordTables(records []*jsonschema.Schema) string {
	var trail []string
	for field := range reflect.TypeFor[stream.Trail]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		trail = append(trail, name)
	}
	var text strings.Builder
	var shared *jsonschema.Schema
	for _, record := range records {
		fields := record.PropertyOrder
		text.WriteString("\n### " + record.Title + "\n")
		if !slices.ContainsFunc(trail, func(name string) bool { return record.Properties[name] == nil }) {
			shared = record
			fields = slices.DeleteFunc(slices.Clone(fields), func(name string) bool { return slices.Contains(trail, name) })
			text.WriteString("\nIt also has [the trail](#the-trail).\n")
		}
		text.WriteString(fieldTable(record, fields))
	}
	return text.String() + "\n### The trail\n\nThese fields follow a page through every stage.\n" + fieldTable(shared, trail)
}

func fieldTable(record *jsonschema.Schema, fields []string) string {
	var text strings.Builder
	text.WriteString(header("Field", "Type", "Meaning"))
	for _, name := range fields {
		field := record.Properties[name]
		kind := field.Type
		if len(field.Types) > 0 {
			kind = cmp.Or(kind, field.Types[len(field.Types)-1]) // the first is "null"
		}
		if slices.Contains(record.Required, name) {
			kind += ", always"
		}
		text.WriteString(row(code(name), kind, field.Description))
	}
	return text.String()
}
