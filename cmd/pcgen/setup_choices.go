package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/host"
	"pcgen/internal/problem"
	"pcgen/internal/server"
	"pcgen/internal/state"
)

type setupFlags struct {
	contract                         *contractFlags
	policy                           *string
	serverURL                        string
	insecure, advisor, listed, reset bool
}

func addSetupFlags(cmd *cobra.Command) *setupFlags {
	f := &setupFlags{contract: addContractFlags(cmd), policy: addPolicyFlag(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&f.serverURL, "server-url", "", "the Server's `URL`, for when the environment names none")
	flags.BoolVar(&f.insecure, "allow-insecure-http", false, "allow plain HTTP to that URL, though it is another machine")
	flags.BoolVar(&f.advisor, "advisor", false, "let the agent consult a stronger model; --advisor=false turns that off")
	flags.BoolVar(&f.listed, "listed", false, "list the plugin in OpenCode's config, where it can be given options")
	flags.BoolVar(&f.reset, "reset", false, "forget the choices of earlier setups")
	return f
}

// choose lays the flags that were given over the remembered choices.
func (f *setupFlags) choose(cmd *cobra.Command, site host.Site) (c state.Choices, err error) {
	if !f.reset {
		if c, err = site.Choices(); err != nil {
			return c, err
		}
	}
	given := cmd.Flags().Changed
	if err := f.chooseServer(given, &c); err != nil {
		return c, problem.BadInput(err)
	}
	if given("advisor") {
		c.Advisor = &f.advisor
	}
	if given("listed") {
		c.Listed = f.listed
	}
	if given("policy") {
		if c.PolicyPath = *f.policy; c.PolicyPath != "" {
			if c.PolicyPath, err = filepath.Abs(c.PolicyPath); err != nil {
				return c, err
			}
		}
	}
	contract, err := f.contract.read(cmd.Context(), func() (server.Endpoint, error) { return server.Find(savedServer(site, c)) })
	if contract.Name != "" || given("contract") {
		c.ContractName, c.Contract = contract.Name, contract.Data
	}
	return c, err
}

func (f *setupFlags) chooseServer(given func(flag string) bool, c *state.Choices) error {
	if given("server-url") {
		url := ""
		if f.serverURL != "" {
			var err error
			if url, err = server.CheckURL(f.serverURL, true); err != nil {
				return fmt.Errorf("--server-url: %w", err)
			}
		}
		// Consent to plain HTTP covers only the URL that it was given for.
		c.ServerURL, c.AllowInsecureHTTP = url, c.AllowInsecureHTTP && url == c.ServerURL
	}
	if given("allow-insecure-http") {
		c.AllowInsecureHTTP = f.insecure
	}
	if c.ServerURL == "" {
		if c.AllowInsecureHTTP {
			return errors.New("--allow-insecure-http covers one URL; name it with --server-url")
		}
		return nil
	}
	_, err := server.CheckURL(c.ServerURL, c.AllowInsecureHTTP)
	if errors.Is(err, server.ErrPlainHTTP) {
		return fmt.Errorf("--server-url: %w, or add --allow-insecure-http", err)
	}
	return err
}

func savedServer(site host.Site, c state.Choices) server.Host {
	return server.Host{Name: site.Host.Name(), SavedURL: c.ServerURL, AllowInsecureHTTP: c.AllowInsecureHTTP}
}

// remembered gives the generator that a setup with no flags would use.
func remembered(site host.Site) (*generator.Generator, state.Choices, error) {
	choices, err := site.Choices()
	if err != nil {
		return nil, choices, err
	}
	g, _, err := generatorFor(choices)
	return g, choices, err
}

// generatorFor also gives the policy file's text as it is now.
func generatorFor(c state.Choices) (*generator.Generator, []byte, error) {
	policy, err := readPolicy(c.PolicyPath)
	if err != nil {
		return nil, nil, fmt.Errorf("%w. Setup remembers it, and forgets it when given --policy \"\"", err)
	}
	saved := generator.Saved{ServerURL: c.ServerURL, AllowInsecureHTTP: c.AllowInsecureHTTP, Advisor: c.Advisor}
	g, err := generator.New(generator.Input{Name: c.ContractName, Data: c.Contract}, policy, saved)
	return g, policy.Data, err
}

// installedPolicy is the policy as setup read it, whatever has happened to the file since.
func installedPolicy(c state.Choices) generator.Input {
	return generator.Input{Name: c.PolicyPath, Data: c.Policy}
}
