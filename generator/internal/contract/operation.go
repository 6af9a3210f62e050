package contract

import (
	"regexp"
	"slices"
	"strings"

	"pcgen/generator/internal/document"
)

// Operation is one method on one path.
type Operation struct {
	ID, Method, Path string
	// Node is the operation's object, and pathItem the object that holds it.
	Node, pathItem *document.Node
	// BadPath says why no request may be sent to Path. It stops only a plan that uses the operation.
	BadPath error
}

var (
	methods = []string{"get", "put", "post", "delete", "patch", "head", "options", "trace"}
	// The path is joined to the Server's URL, so it must not be able to leave it.
	plainPath     = regexp.MustCompile(`^(/([\w.~!$&'()*+,;=:@-]|\{[^{}/]+\})*)+$`)
	dotSegment    = regexp.MustCompile(`/\.\.?(/|$)|^//`)
	pathParameter = regexp.MustCompile(`\{[^}]*\}`)
)

func (c *Contract) readOperations() error {
	for path, item := range c.Root.Get("paths").Members {
		if strings.HasPrefix(path.Text, "x-") {
			continue
		}
		item, err := c.dereference(item)
		if err != nil {
			return err
		}
		for _, method := range methods {
			id := item.Get(method, "operationId")
			if id.String() == "" {
				continue
			}
			if first := c.byID[id.Text]; first != nil {
				return id.Errorf("the operationId %q is also on line %d", id.Text, first.Node.Get("operationId").Line).
					WithRemedy("Give each operation its own")
			}
			c.byID[id.Text] = &Operation{id.Text, strings.ToUpper(method), path.Text, item.Get(method), item, checkPath(path)}
			c.Operations = append(c.Operations, c.byID[id.Text])
		}
	}
	return nil
}

func checkPath(path *document.Node) error {
	if plainPath.MatchString(path.Text) && !dotSegment.MatchString(path.Text) {
		return nil
	}
	return path.Errorf("%q is not a plain path", path.Text).WithRemedy(`Write it like "/v1/things/{id}", without a host, a query, "#" or ".."`)
}

// OperationAt finds the operation that a request for this method and path would reach, or gives nil.
func (c *Contract) OperationAt(method, path string) *Operation {
	shape := pathParameter.ReplaceAllString(path, "{}")
	for _, operation := range c.Operations {
		if operation.Method == method && pathParameter.ReplaceAllString(operation.Path, "{}") == shape {
			return operation
		}
	}
	return nil
}

// Parameter is a value that travels outside the body.
type Parameter struct {
	In, Name string
	Required bool
	Schema   *document.Node
	// DefaultStyle tells that the parameter is sent in OpenAPI's default style, the only one that the runtime writes.
	DefaultStyle bool
	node         *document.Node
}

var defaultStyles = map[string]string{"path": "simple", "header": "simple", "query": "form"}

var headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")

// Parameters lists an operation's own parameters and those of its path.
func (c *Contract) Parameters(o *Operation) (parameters []Parameter, err error) {
	for _, node := range slices.Concat(o.Node.Get("parameters").List(), o.pathItem.Get("parameters").List()) {
		if node, err = c.dereference(node); err != nil {
			return nil, err
		}
		p := Parameter{In: node.Get("in").String(), Name: node.Get("name").String(), Schema: node.Get("schema"), node: node}
		if p.Name == "" || !slices.Contains([]string{"path", "query", "header", "cookie"}, p.In) {
			return nil, node.Errorf("a parameter needs a name, and \"in\" must be path, query, header or cookie").
				WithRemedy("Correct this one")
		}
		if p.In == "header" && !headerName.MatchString(p.Name) {
			return nil, node.Get("name").Errorf("%q cannot be the name of a header", p.Name).WithRemedy("Use letters, digits and hyphens")
		}
		style, explode := node.Get("style").String(), node.Get("explode")
		p.Required = p.In == "path" || node.Get("required").True()
		p.DefaultStyle = p.In != "cookie" && node.Get("content") == nil && (style == "" || style == defaultStyles[p.In]) &&
			(p.In != "query" || explode == nil || explode.True())
		if !slices.ContainsFunc(parameters, func(q Parameter) bool { return q.In == p.In && q.Name == p.Name }) {
			parameters = append(parameters, p)
		}
	}
	return parameters, nil
}

// Content is a request's or a reply's body.
type Content struct {
	// Present tells that there is a body, and JSON that it can be JSON.
	Present, JSON bool
	Schema        *document.Node
}

func contentOf(node *document.Node) (content Content) {
	for kind, media := range node.Get("content").Members {
		content.Present = true
		if name, _, _ := strings.Cut(kind.Text, ";"); strings.EqualFold(strings.TrimSpace(name), "application/json") {
			content.JSON, content.Schema = true, media.Get("schema")
		}
	}
	return content
}

// Body describes what an operation is sent.
func (c *Contract) Body(o *Operation) (Content, error) {
	body, err := c.dereference(o.Node.Get("requestBody"))
	return contentOf(body), err
}

// Reply describes an operation's first successful response, and tells whether it has an ETag.
func (c *Contract) Reply(o *Operation) (content Content, etag bool, err error) {
	for status, response := range o.Node.Get("responses").Members {
		if strings.HasPrefix(status.Text, "2") {
			response, err = c.dereference(response)
			etag = slices.ContainsFunc(response.Get("headers").Names(), func(name string) bool { return strings.EqualFold(name, "etag") })
			return contentOf(response), etag, err
		}
	}
	return Content{}, false, nil
}

// Variant finds, among the choices of a schema, the reference to the named one. It gives nil when there is none.
func (c *Contract) Variant(schema *document.Node, name string) *document.Node {
	choices := []*document.Node{schema}
	if union, err := c.dereference(schema); err == nil {
		choices = slices.Concat(choices, union.Get("oneOf").List(), union.Get("anyOf").List())
	}
	for _, choice := range choices {
		if choice.Get("$ref").String() == "#/components/schemas/"+name {
			return choice
		}
	}
	return nil
}
