package contract

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"pcgen/generator/internal/document"
)

// Validate has kin-openapi hold the requests of the given operations to the OpenAPI specification.
// The rest of the document is not its concern, as a fault there cannot reach a plugin.
func (c *Contract) Validate(operations []*Operation) error {
	if c.validate(operations...) == nil {
		return nil
	}
	// Its errors have no place, so the operation at fault is found by trying each.
	for _, o := range operations {
		if err := c.validate(o); err != nil {
			cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "invalid paths: "), "\n")
			return o.Node.Get("operationId").Errorf("%s is not valid OpenAPI: %s", o.ID, cause).
				WithRemedy("Correct the operation, or fetch the contract again")
		}
	}
	return nil
}

func (c *Contract) validate(operations ...*Operation) error {
	paths := document.NewObject(c.Root.Position)
	for _, o := range operations {
		outline, err := c.outline(o)
		if err != nil {
			return err
		}
		if paths.Get(o.Path) == nil {
			paths.Put(o.Path, document.NewObject(o.Node.Position))
		}
		paths.Get(o.Path).Put(strings.ToLower(o.Method), outline)
	}
	var spec openapi3.T
	text := fmt.Sprintf(`{"openapi": "3.0.3", "info": {"title": "-", "version": "-"}, "paths": %s}`, paths.JSON())
	if err := spec.UnmarshalJSON([]byte(text)); err != nil {
		return err
	}
	return spec.Validate(context.Background())
}

// outline is an operation without its schemas, which package schema has read and can place a fault in.
func (c *Contract) outline(o *Operation) (*document.Node, error) {
	parameters, err := c.Parameters(o)
	list := &document.Node{Kind: document.Array}
	for _, p := range parameters {
		parameter := without(p.node, "schema", "content")
		parameter.Put("schema", document.NewObject(p.node.Position))
		list.Items = append(list.Items, parameter)
	}
	outline := without(o.Node, "requestBody", "callbacks", "security", "servers")
	outline.Put("parameters", list)
	outline.Put("responses", document.From(map[string]map[string]string{"default": {"description": ""}}))
	return outline, err
}

func without(node *document.Node, keys ...string) *document.Node {
	return sorted(node, nil, func(key string, value *document.Node) *document.Node {
		if slices.Contains(keys, key) {
			return nil
		}
		return value
	})
}
