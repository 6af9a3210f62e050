package localserver

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "server.env")
	want := settings{dataVariable: `/home/o'neil/$data #1`, portSetting: "9000", hostSetting: loopback, generation + "HEADERS": `{"a": "b\\c"}`}
	if err := want.write(path); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadFile(path)
	edited := strings.NewReplacer("\n", " \r\n", portSetting+"='9000'", "export "+strings.ToLower(portSetting)+"=9000 # mine", loopback, "0.0.0.0").Replace(string(written))
	for _, text := range []string{string(written), "\ufeff# Ann's note\n\n" + edited} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := readSettings(path); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	if err := want.write(path); err != nil {
		t.Fatal(err)
	} else if again, _ := os.ReadFile(path); !strings.Contains(string(again), "\n# Ann's note\n") {
		t.Errorf("a comment was lost:\n%s", again)
	}

	if err := os.WriteFile(path, []byte("A=1\nKEY = hunter2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := readSettings(path); err == nil || !strings.Contains(err.Error(), "server.env:2:") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a bad line gives %v", err)
	}
}

func TestSetRefusesWhatWouldExposeTheServerOrAKey(t *testing.T) {
	for _, pair := range []string{"http_host=0.0.0.0", prefix + "AUTH_TOKEN=x", "OPENAI_API_KEY=x", "INFERENCE_GENERATION_HEADERS={}", "DATABASE_KIND=oceanbase", "POWERCONTEXT_HOME=/x", "INFERENCE_EMBEDDING_BASE_URL=http://b", "A=1\nB=2", "A"} {
		if _, err := parseSet([]string{pair}); err == nil {
			t.Errorf("%q was accepted", pair)
		}
	}
}

func TestWhichMigrationADatabaseNeeds(t *testing.T) {
	model, vectors := settings{generation + "MODEL": "m"}, settings{embedding + "MODEL": "e"}
	both := settings{generation + "MODEL": "m", embedding + "MODEL": "e"}
	plain, embedded := holdings{label: label{Release: "1.4.1"}, Entries: 1}, holdings{label: label{"1.4.1", vectors}, Entries: 1, Embeds: true}
	for name, c := range map[string]struct {
		have    holdings
		with    settings
		want    migration
		refusal string
	}{
		"as it was":          {have: embedded, with: vectors},
		"a model":            {have: plain, with: model, want: migration{model: true}},
		"a model on vectors": {have: embedded, with: both, want: migration{rebuild: true}},
		"other vectors":      {have: embedded, with: settings{embedding + "MODEL": "other"}, want: migration{rebuild: true}},
		"another's data":     {have: holdings{Entries: 1, HasModel: true}, want: migration{release: true, model: true}},
		"another's vectors":  {have: holdings{Entries: 1, Embeds: true}, refusal: "does not know which"},
		"a later release":    {have: holdings{label: label{Release: "1.10.0"}, Entries: 1}, refusal: "1.10.0 or newer"},
	} {
		got, err := planMigration(c.have, &setup{record{Program: program{Release: "1.4.1"}}, c.with})
		if got != c.want || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}
