package opencode

import (
	"encoding/json"
	"strings"
	"testing"

	"pcgen/internal/commands/doctor"
	"pcgen/internal/installed"
)

func TestDoctorsAdvisorCheck(t *testing.T) {
	const connected = `{"advisor": {"model": "p/wise#max", "fault": null, "warnings": []}}`
	plugin := func(status string) (p *doctor.PluginStatus) {
		if err := json.Unmarshal([]byte(status), &p); err != nil {
			t.Fatal(err)
		}
		return p
	}
	for _, c := range []struct {
		fresh, service string
		status         doctor.Status
		words          string
	}{
		{connected, connected, doctor.Passed, "p/wise#max"},
		{"null", "", doctor.Skipped, ""},
		{"{}", "", doctor.Warned, `"advisor": false`},
		{`{"advisor": {"fault": {"type": "invalid_effort", "message": "No max."}}}`, "", doctor.Failed, "OCADVISOR_VARIANT"},
		{`{"advisor": {"model": "p/wise", "warnings": [{"message": "Bad time."}]}}`, "", doctor.Failed, "Bad time."},
		{connected, `{"advisor": {"fault": {"type": "provider_unavailable", "message": "No key."}}}`, doctor.Warned, restart},
	} {
		fresh := plugin(c.fresh)
		if c.service != "" {
			fresh.Service = &doctor.Service{Plugin: plugin(c.service)}
		}
		got := advisor(doctor.Subject{Site: installed.Site{Host: OpenCode{}}, Advisor: true}, fresh)
		if got.Status != c.status || !strings.Contains(got.Detail+got.Fix, c.words) {
			t.Errorf("%s: got %+v", c.fresh, got)
		}
	}
}
