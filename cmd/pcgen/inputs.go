package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/hosts"
	"pcgen/internal/problem"
	"pcgen/internal/server"
	"pcgen/internal/source"
)

// contractFlags choose where a contract comes from.
type contractFlags struct {
	contract, source, ref string
	fromServer            bool
}

func addContractFlags(cmd *cobra.Command) *contractFlags {
	f, flags := &contractFlags{}, cmd.Flags()
	flags.StringVar(&f.contract, "contract", "", "read the contract from this `FILE|URL`, in place of the embedded one")
	flags.BoolVar(&f.fromServer, "from-server", false, "read the contract from the running Server")
	flags.StringVar(&f.source, "source", "", "read the contract from PowerContext's source at `OWNER/REPO|GIT_URL|DIR`")
	flags.StringVar(&f.ref, "ref", "", "the branch, tag or commit of --source, as a `REF`")
	cmd.MarkFlagsMutuallyExclusive("contract", "from-server", "source")
	return f
}

// read gives the zero Input when the flags choose no contract. endpoint is asked only for --from-server.
func (f *contractFlags) read(ctx context.Context, endpoint func() (server.Endpoint, error)) (generator.Input, error) {
	switch {
	case f.ref != "" && f.source == "":
		return generator.Input{}, problem.BadInput(errors.New("--ref needs --source"))
	case f.contract != "":
		return source.FileOrURL(ctx, f.contract)
	case f.source != "":
		return source.Repository(ctx, f.source, f.ref)
	case f.fromServer:
		return servedContract(ctx, endpoint)
	}
	return generator.Input{}, nil
}

func servedContract(ctx context.Context, endpoint func() (server.Endpoint, error)) (generator.Input, error) {
	found, err := endpoint()
	if err != nil {
		return generator.Input{}, err
	}
	data, err := server.NewClient(found).Contract(ctx)
	return generator.Input{Name: found.URL + "/openapi.json", Data: data}, err
}

// anyServer finds the Server as the plugins do, for a command that names no host. Once a host is set up, the rest do not count.
func anyServer() (server.Endpoint, error) {
	var found, others []server.Host
	for _, name := range hosts.Names() {
		site, err := hosts.Locate(name)
		if err != nil { // without a home folder there is no saved URL, and the environment can still name one
			others = append(others, server.Host{Name: name})
			continue
		}
		choices, err := site.Choices()
		switch {
		case err != nil:
			return server.Endpoint{}, err
		case len(site.Manifests()) > 0:
			found = append(found, savedServer(site, choices))
		default:
			others = append(others, savedServer(site, choices))
		}
	}
	if found == nil {
		found = others
	}
	return server.Find(found[0], found[1:]...)
}

func addPolicyFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("policy", "", "lay this policy `FILE` over the default")
}

// readPolicy gives the zero Input for no path.
func readPolicy(path string) (generator.Input, error) {
	if path == "" {
		return generator.Input{}, nil
	}
	return source.File(path)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
