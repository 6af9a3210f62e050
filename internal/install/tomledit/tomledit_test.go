package tomledit

import (
	"strings"
	"testing"

	"pcgen/internal/install/jsonedit"
)

var edits = []jsonedit.Edit{{Path: []string{"plugins", "ours@m", "enabled"}, Value: "true"}}

func TestAnEditIsTakenBackByteForByte(t *testing.T) {
	files := []string{
		"", "\n", "# only a comment", "model = \"m\" # mine\n\n[tools]\nx = [\n  1, # one\n]\n\n\n",
		"notes = \"\"\"\n[plugins.\"ours@m\"]\nenabled = false\n\"\"\"\n", "[[list]]\na = 1\n[plugins.other]\nenabled = false\n",
		"[ plugins . 'ours@m' ] # mine\nnote = 1\n", "[plugins.\"ours@m\"]\n", "[plugins.\"ours@m\"]\nenabled   = false # for now\n",
		"plugins.\"ours@m\".enabled = false\n", "[plugins]\n\"ours@m\" = { enabled = false }\n", "[plugins.\"ours@m\".mcp_servers.s]\nenabled = false\n",
	}
	for _, file := range files {
		for _, saved := range []string{file, strings.TrimRight(file, "\n"), "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")} {
			made, err := Apply([]byte(saved), jsonedit.Record{}, edits)
			var config struct {
				Plugins map[string]struct{ Enabled bool }
			}
			if err != nil || Decode(made.Data, &config) != nil || !config.Plugins["ours@m"].Enabled {
				t.Fatalf("%q gives %q, %v", saved, made.Data, err)
			}
			again, err := Apply(made.Data, made.Record, edits)
			if err != nil || len(again.Steps) > 0 {
				t.Errorf("%q is edited twice: %v, %v", saved, again.Steps, err)
			}
			if back, err := Apply(again.Data, again.Record, nil); err != nil || string(back.Data) != saved {
				t.Errorf("%q comes back as %q, %v", saved, back.Data, err)
			}
		}
	}
}

func TestWhatIsAddedLaterStays(t *testing.T) {
	const before, trust = "model = 'm'\n", "\n[hooks.state.\"ours@m:hooks\"]\ntrusted_hash = 'x'\n"
	made, _ := Apply([]byte(before), jsonedit.Record{}, edits)
	if back, err := Apply(append(made.Data, trust...), made.Record, nil); err != nil || string(back.Data) != before+trust {
		t.Errorf("got %q, %v", back.Data, err)
	}
}

func TestAFileThatCannotTakeTheEditIsRefused(t *testing.T) {
	for file, want := range map[string]string{"a = 1\nkey = sk-secret\n": "2:7: not valid TOML", "plugins = { other = {} }\n": "write it as [plugins]"} {
		if _, err := Apply([]byte(file), jsonedit.Record{}, edits); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sk-secret") {
			t.Errorf("%q gives %v", file, err)
		}
	}
}
