// Package contract reads the Server's OpenAPI document.
package contract

import (
	"regexp"
	"strings"

	"pcgen/generator/internal/document"
	"pcgen/internal/manifest"
)

// Contract is an OpenAPI document, reduced to what shapes requests and replies.
type Contract struct {
	// Root is the document without its prose, and with its keys in a fixed order.
	Root    *document.Node
	Version string
	// Operations are in the order of their paths. One without an operationId is left out, as no policy can name it.
	Operations []*Operation
	byID       map[string]*Operation
}

var openAPIVersion = regexp.MustCompile(`^3\.[01](\.\d+)?$`)

const useServersDocument = "Use the document that the Server gives at /openapi.json"

// Parse reads OpenAPI 3.0 or 3.1, as YAML or JSON.
func Parse(file string, data []byte) (*Contract, error) {
	root, err := document.Parse(file, data)
	if err != nil {
		return nil, err
	}
	switch version := root.Get("openapi"); {
	case root.Is(document.Null):
		return nil, root.Errorf("the contract is empty").WithRemedy(useServersDocument)
	case root.Get("swagger") != nil:
		return nil, root.Key("swagger").Errorf("this is Swagger 2.0, and pcgen reads OpenAPI 3.0 and 3.1").
			WithRemedy(useServersDocument)
	case version == nil:
		return nil, root.Errorf("this is not an OpenAPI document: it has no \"openapi\" key").
			WithRemedy(useServersDocument)
	case !openAPIVersion.MatchString(version.Text) && version.Text != "3":
		return nil, version.Errorf("this is OpenAPI %q, and pcgen reads 3.0 and 3.1", version.Text).
			WithRemedy("Convert it, or use a newer pcgen")
	case root.Get("paths").Is(document.Object):
	case root.Get("webhooks") != nil:
		return nil, root.Key("webhooks").Errorf("the document has webhooks and no \"paths\", so a plugin has nothing to call").WithRemedy(useServersDocument)
	case root.Get("components") != nil && strings.HasPrefix(version.Text, "3.1"):
		return nil, root.Key("components").Errorf("the document has components and no \"paths\", so a plugin has nothing to call").WithRemedy(useServersDocument)
	default:
		return nil, root.Errorf("the document has no \"paths\" object").WithRemedy("Check that the file is whole")
	}
	var stripper proseStripper
	c := &Contract{Root: stripper.object(root, ""), Version: root.Get("info", "version").String(), byID: map[string]*Operation{}}
	checked := map[string]bool{}
	for _, ref := range stripper.refs {
		if checked[ref.Text] {
			continue
		}
		checked[ref.Text] = true
		if _, err := c.Root.Resolve(ref); err != nil {
			return nil, err
		}
	}
	return c, c.readOperations()
}

// Operation finds an operation by its id, or gives nil.
func (c *Contract) Operation(id string) *Operation { return c.byID[id] }

// IDs lists the operations' ids.
func (c *Contract) IDs() []string {
	ids := make([]string, len(c.Operations))
	for i, operation := range c.Operations {
		ids[i] = operation.ID
	}
	return ids
}

// Hash is the same for documents that differ only in prose, key order or file format.
func (c *Contract) Hash() string { return manifest.Hash([]byte(c.Root.JSON())) }

// dereference follows the $ref of a path item, parameter, body or response, if it has one.
func (c *Contract) dereference(node *document.Node) (*document.Node, error) {
	for range document.MaxDepth {
		ref := node.Get("$ref")
		if ref == nil {
			return node, nil
		}
		var err error
		if node, err = c.Root.Resolve(ref); err != nil {
			return nil, err
		}
	}
	return nil, node.Errorf("this $ref leads only to other references").WithRemedy("Make one of them a definition")
}
