package contract

import (
	"strings"

	"pcgen/generator/internal/document"
)

// Servers lists the URLs at which the document says that the API is served. Without any it is "/", as in OpenAPI.
func (c *Contract) Servers() []string { return serverURLs(c.Root) }

// ServersOf is Servers for one operation, which may name its own, as may its path.
func (c *Contract) ServersOf(o *Operation) []string { return serverURLs(o.Node, o.pathItem, c.Root) }

// serverURLs reads the first of the objects that lists servers, and gives each variable its default.
func serverURLs(objects ...*document.Node) (urls []string) {
	for _, object := range objects {
		for _, server := range object.Get("servers").List() {
			url := pathParameter.ReplaceAllStringFunc(server.Get("url").String(), func(variable string) string {
				if value := server.Get("variables", strings.Trim(variable, "{}"), "default"); value != nil {
					return value.Text
				}
				return variable
			})
			if url = strings.TrimRight(url, "/"); url == "" {
				url = "/"
			}
			urls = append(urls, url)
		}
		if urls != nil {
			return urls
		}
	}
	return []string{"/"}
}
