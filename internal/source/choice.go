package source

import (
	"context"
	"errors"

	"pcgen/generator"
	"pcgen/internal/server"
	"pcgen/internal/system/problem"
)

// Choice is where a command's flags say that the contract comes from.
type Choice struct {
	FileOrURL, Repository, Ref string
	FromServer                 bool
}

// ServerFinder gives the Server that a command means.
type ServerFinder func(ctx context.Context) (server.Endpoint, error)

// Read gives the zero Input when nothing is chosen. findServer is called only for FromServer.
func (c Choice) Read(ctx context.Context, findServer ServerFinder) (generator.Input, error) {
	switch {
	case c.Ref != "" && c.Repository == "":
		return generator.Input{}, problem.BadInput(errors.New("--ref needs --source"))
	case c.FileOrURL != "":
		return FileOrURL(ctx, c.FileOrURL)
	case c.Repository != "":
		return Repository(ctx, c.Repository, c.Ref)
	case c.FromServer:
		endpoint, err := findServer(ctx)
		if err != nil {
			return generator.Input{}, err
		}
		data, err := endpoint.Contract(ctx)
		return generator.Input{Name: endpoint.URL + "/openapi.json", Data: data}, err
	}
	return generator.Input{}, nil
}
