package memory

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"os"
	"strings"

	"github.com/pkg/browser"

	"pcgen/internal/cli"
	"pcgen/internal/installed"
)

// Opened is the result of open.
type Opened struct {
	URL string `json:"url"`
}

func (o Opened) Print(w io.Writer) { cli.Printf(w, "%s\n", o.URL) }

type dashboard struct{ URL, Scope string }

var dashboardCommand = installed.Command[installed.None, dashboard]("dashboard")

// Open shows the Server's dashboard in the browser. Without one, the address is still printed.
func (m Memory) Open(ctx context.Context) (cli.Result, error) {
	var page dashboard
	if err := dashboardCommand.Run(ctx, m.Core, installed.None{}, &page); err != nil {
		return nil, err
	}
	query := "?lang=" + dashboardLanguage(m.Core.Env.Getenv)
	if page.Scope != "" {
		query = "?scope=" + url.QueryEscape(page.Scope) + "&" + query[1:]
	}
	if m.Core.Server.OwnerToken != "" {
		code, err := m.Core.Server.SignInCode(ctx)
		if err != nil {
			return nil, err
		}
		query += "&code=" + url.QueryEscape(code)
	}
	opened := Opened{page.URL + query}
	browser.Stdout = os.Stderr
	if browser.OpenURL(opened.URL) != nil {
		m.Tell("No browser could be started. Open this address yourself:")
	}
	return opened, nil
}

// dashboardLanguage is one of the two that the dashboard has. Left to itself it takes Chinese.
func dashboardLanguage(getenv func(string) string) string {
	if strings.HasPrefix(cmp.Or(getenv("LANGUAGE"), getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")), "zh") {
		return "zh"
	}
	return "en"
}
