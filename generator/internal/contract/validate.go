package contract

import (
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// fields has OpenAPI's fields of one object. A kind is given where pcgen would misread a value of another.
type fields map[string]document.Kind

var (
	operationFields = fields{
		"operationId": "", "summary": "", "description": "", "tags": "", "externalDocs": "", "deprecated": "", "security": "", "servers": "",
		"callbacks": "", "responses": "", "requestBody": "", "parameters": document.Array,
	}
	parameterFields = fields{
		"name": "", "in": "", "description": "", "deprecated": "", "example": "", "examples": "", "schema": "", "content": "",
		"allowEmptyValue": "", "allowReserved": "", "required": document.Boolean, "explode": document.Boolean, "style": document.String,
	}
)

func (known fields) check(object *document.Node, what string) error {
	for key, value := range object.Members {
		kind, isKnown := known[key.Text]
		if !isKnown && !strings.HasPrefix(key.Text, "x-") {
			return key.Errorf("%s has no field %q in OpenAPI", what, key.Text).WithRemedy(`Correct the name, or start it with "x-"`)
		}
		if kind != "" && !value.Is(kind) && !value.Is(document.Null) {
			return value.Errorf("%q must have the type %s", key.Text, kind).WithRemedy("Correct it, or fetch the contract again")
		}
	}
	return nil
}

// Validate refuses an operation from which a wrong request would be made. Package schema checks its schemas.
// The rest of the document is not checked, as a fault there cannot reach a plugin.
func (c *Contract) Validate(operations []*Operation) error {
	for _, o := range operations {
		if err := operationFields.check(o.Node, "an operation"); err != nil {
			return err
		}
		if err := c.validateParameters(o); err != nil {
			return err
		}
	}
	return nil
}

func (c *Contract) validateParameters(o *Operation) error {
	parameters, err := c.Parameters(o)
	if err != nil {
		return err
	}
	undeclared := pathParameter.FindAllString(o.Path, -1)
	for _, p := range parameters {
		if err := parameterFields.check(p.node, "a parameter"); err != nil {
			return err
		}
		if p.In != "path" {
			continue
		}
		place := "{" + p.Name + "}"
		if !strings.Contains(o.Path, place) {
			return p.node.Get("name").Errorf("%s has no place for the path parameter %q", o.Path, p.Name).WithRemedy("Correct the name or the path")
		}
		undeclared = slices.DeleteFunc(undeclared, func(other string) bool { return other == place })
	}
	if len(undeclared) > 0 {
		return o.Node.Get("operationId").Errorf("%s declares no parameter for %s in its path", o.ID, undeclared[0]).
			WithRemedy("Add one with \"in: path\", or fetch the contract again")
	}
	return nil
}
