package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pcgen/generator"
	"pcgen/internal/cli"
	"pcgen/internal/hosts"
	"pcgen/internal/problem"
	"pcgen/internal/project"
	"pcgen/internal/server"
)

func scopeCommand() *cobra.Command {
	var bind string
	var unbind, asJSON bool
	cmd := &cobra.Command{
		Use:   "scope",
		Short: "Show where this project's memory lies, or attach it to an existing Scope",
		Long: `Shows the project in this folder, its Scope on the Server, and how that was found. It registers nothing.

--bind attaches the project to a Scope that exists. The choice is saved on this machine, for this Server,
and outranks the Server's own binding from the next prompt on.`,
		Example: "  pcgen scope\n  pcgen scope --bind scp_1h1v9mws2s34ba4ajja1exyhf5",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			if bind = strings.TrimSpace(bind); bind == "" && cmd.Flags().Changed("bind") {
				return problem.BadInput(errors.New("--bind needs a Scope's id; 'powercontext scope list' shows them"))
			}
			m, err := openMemory(ctx)
			if err == nil && (bind != "" || unbind) {
				err = m.bind(ctx, bind)
			}
			if err != nil {
				return err
			}
			if _, set := m.choices.Scopes[m.client.URL]; set && m.configuredScope() != "" {
				cli.Printf(cmd.ErrOrStderr(), "Warning: %s outranks the bound Scope. Unset it.\n", m.client.Host.Variable("SCOPE_ID"))
			}
			return m.show(ctx, cmd.OutOrStdout(), asJSON)
		},
	}
	cmd.Flags().StringVar(&bind, "bind", "", "attach the project to the Scope with this `ID`, or to the Server's \"default\"")
	cmd.Flags().BoolVar(&unbind, "unbind", false, "forget what --bind saved")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	cmd.MarkFlagsMutuallyExclusive("bind", "unbind")
	return cmd
}

// memory is the working folder's project, as the plugin would meet it from this environment.
type memory struct {
	project   project.Project
	stateDir  string
	choices   project.Choices
	client    *server.Client
	generator *generator.Generator
}

func openMemory(ctx context.Context) (m memory, err error) {
	if m.project, m.stateDir, err = currentProject(ctx); err != nil {
		return m, err
	}
	if m.choices, err = m.project.Choices(m.stateDir); err != nil {
		return m, err
	}
	endpoint, err := anyServer()
	if err != nil {
		return m, err
	}
	m.client = server.NewClient(endpoint)
	site, err := hosts.Locate(endpoint.Host.Name)
	if err == nil {
		m.generator, _, err = remembered(site)
	}
	return m, err
}

func (m *memory) on() bool { return m.choices.On(m.generator.OptIn()) }

func (m *memory) configuredScope() string { return m.client.Host.Setting("SCOPE_ID") }

// bind saves a Scope that the Server has confirmed. An empty id forgets the saved one.
func (m *memory) bind(ctx context.Context, id string) error {
	if id == "default" {
		var err error
		if id, err = project.DefaultScopeID(ctx, m.client); err != nil {
			return err
		}
	}
	if id != "" {
		_, err := project.Confirm(ctx, m.client, project.Scope{Scope: server.Scope{ID: id}, Source: project.FromBind})
		if status, _ := server.Refusal(err); slices.Contains([]int{404, 422}, status) {
			return problem.BadInput(err)
		} else if err != nil {
			return err
		}
	}
	return m.project.Choose(ctx, m.stateDir, func(c *project.Choices) {
		c.Bind(m.client.URL, id)
		m.choices = *c
	})
}

// show prints what is known here even when the Server fails. With memory off it asks the Server nothing.
func (m *memory) show(ctx context.Context, out io.Writer, asJSON bool) (err error) {
	scope, known := project.ChosenScope(m.client.Endpoint, m.configuredScope(), m.choices)
	if m.on() {
		scope, err = m.project.FindScope(ctx, m.client, m.configuredScope(), m.choices)
		known = known || err == nil
	}
	if !known {
		scope = project.Scope{}
	}
	if asJSON {
		return errors.Join(err, cli.PrintJSON(out, map[string]any{
			"project": m.project.ID, "root": m.project.Root, "enabled": m.on(), "server_url": m.client.URL,
			"scope_id": scope.ID, "scope_title": scope.Title, "scope_from": scope.Source,
		}))
	}
	cli.Printf(out, "Project  %s\nFolder   %s\nMemory   %s\nServer   %s (from %s)\n", m.project.ID, m.project.Root, onOrOff(m.on()), m.client.URL, m.client.From)
	switch {
	case !known && err == nil:
		cli.Printf(out, "Scope    not looked up while memory is off; 'pcgen enable' turns it on\n")
	case scope.Source == project.Unregistered:
		cli.Printf(out, "Scope    none yet: %s\n", scope.How())
	case known && scope.Title != "" && scope.Title != m.project.ID:
		cli.Printf(out, "Scope    %s %q (%s)\n", scope.ID, scope.Title, scope.How())
	case known:
		cli.Printf(out, "Scope    %s (%s)\n", scope.ID, scope.How())
	}
	return err
}
