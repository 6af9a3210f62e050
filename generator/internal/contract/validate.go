package contract

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"pcgen/generator/internal/document"
)

// Validate checks the requests of the given operations against the OpenAPI specification, with kin-openapi.
// The rest of the document is not checked, as a fault there cannot reach a plugin.
func (c *Contract) Validate(operations []*Operation) error {
	if c.validate(operations...) == nil {
		return nil
	}
	// kin-openapi's errors have no line, so the operation at fault is found by trying each.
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
		bare, err := c.withoutSchemas(o)
		if err != nil {
			return err
		}
		if paths.Get(o.Path) == nil {
			paths.Put(o.Path, document.NewObject(o.Node.Position))
		}
		paths.Get(o.Path).Put(strings.ToLower(o.Method), bare)
	}
	var spec openapi3.T
	text := fmt.Sprintf(`{"openapi": "3.0.3", "info": {"title": "-", "version": "-"}, "paths": %s}`, paths.JSON())
	if err := spec.UnmarshalJSON([]byte(text)); err != nil {
		return err
	}
	return spec.Validate(context.Background())
}

// withoutSchemas copies an operation for kin-openapi. Package schema checks the schemas, because its errors have a line.
func (c *Contract) withoutSchemas(o *Operation) (*document.Node, error) {
	parameters, err := c.Parameters(o)
	list := &document.Node{Kind: document.Array}
	for _, p := range parameters {
		parameter := without(p.node, "schema", "content")
		parameter.Put("schema", document.NewObject(p.node.Position))
		list.Items = append(list.Items, parameter)
	}
	bare := without(o.Node, "requestBody", "callbacks", "security", "servers")
	bare.Put("parameters", list)
	bare.Put("responses", document.From(map[string]map[string]string{"default": {"description": ""}}))
	return bare, err
}

func without(node *document.Node, keys ...string) *document.Node {
	return sortedCopy(node, nil, func(key string, value *document.Node) *document.Node {
		if slices.Contains(keys, key) {
			return nil
		}
		return value
	})
}
