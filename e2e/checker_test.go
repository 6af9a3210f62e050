//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v4"

	"pcgen/e2e/internal/random"
	"pcgen/e2e/internal/sandbox"
	"pcgen/e2e/internal/world"
	"pcgen/openapi"
)

// The schemas are those that the default tools reach in the real contract, and random ones.
func TestTheArgumentCheckAgreesWithKinOpenAPI(t *testing.T) {
	t.Parallel()
	const randomSchemas, valuesEach = 300, 60
	chance := rand.New(rand.NewPCG(1, 2))
	var contract object
	sandbox.Must(t, yaml.Unmarshal(openapi.Contract, &contract))
	schemas, fields := sandbox.Get(contract, "components", "schemas").(object), object{}
	for i := range randomSchemas {
		name := fmt.Sprint("Random", i)
		schemas[name], fields[name] = random.Schema(chance, 3), object{"$ref": "#/components/schemas/" + name}
	}
	body := object{"content": object{"application/json": object{"schema": object{"properties": object{"all": object{"properties": fields}}}}}}
	sandbox.Get(contract, "paths").(object)["/random"] = object{"post": object{"operationId": "random", "requestBody": body}}

	home := sandbox.NewHome(t)
	sandbox.Write(t, home.Path("contract.json"), sandbox.JSON(contract))
	sandbox.Write(t, home.Path("policy.yaml"), "tools: {pc_random: {description: Random., operations: [random], args: {all: {opaque: true}}}}")
	home.Run(t, home.Dir, world.Binary(t), "generate", "--contract", "contract.json", "--policy", "policy.yaml").OK(t)

	showNullableToKin(contract)
	spec, err := openapi3.NewLoader().LoadFromData([]byte(sandbox.JSON(contract)))
	sandbox.Must(t, err)
	var cases []object
	for _, name := range slices.Sorted(maps.Keys(spec.Components.Schemas)) {
		for range valuesEach {
			cases = append(cases, object{"schema": name, "value": random.Value(chance, spec.Components.Schemas[name].Value, 8)})
		}
	}
	sandbox.Write(t, home.Path("cases.json"), sandbox.JSON(cases))
	var verdicts []*bool
	sandbox.Must(t, json.Unmarshal([]byte(bun(t, home, filepath.Join(sandbox.Root(), "e2e/testdata/verdicts.ts"), home.Path("out/plan/index.ts"), "cases.json")), &verdicts))

	counts, disagreements := map[bool]int{}, 0
	for i, admitted := range verdicts {
		if admitted == nil {
			continue // no tool reaches that schema
		}
		name := cases[i]["schema"].(string)
		err := spec.Components.Schemas[name].Value.VisitJSON(cases[i]["value"])
		if counts[*admitted]++; *admitted != (err == nil) {
			if disagreements++; disagreements <= 5 {
				t.Errorf("the runtime admits %s: %v, and kin-openapi says %.200v\n%s", sandbox.JSON(cases[i]), *admitted, err, sandbox.JSON(schemas[name]))
			}
		}
	}
	t.Logf("%d values admitted, %d refused, %d disagreements", counts[true], counts[false], disagreements)
	if min(counts[true], counts[false]) < 5000 {
		t.Error("too few values on one side to show anything")
	}
}

// showNullableToKin rewrites "nullable" beside $ref, which kin-openapi does not see, into the form that it does.
func showNullableToKin(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			showNullableToKin(item)
		}
	case object:
		for _, member := range node {
			showNullableToKin(member)
		}
		if node["$ref"] != nil && node["nullable"] == true {
			node["allOf"] = []any{object{"$ref": node["$ref"]}}
			delete(node, "$ref")
		}
	}
}

func bun(t *testing.T, home *sandbox.Home, args ...string) string {
	t.Helper()
	return home.Run(t, home.Dir, sandbox.Pinned(t, "node_modules/.bin/bun"), args...).OK(t).Stdout
}

func TestHostileTextStaysDataWhenThePluginRuns(t *testing.T) {
	t.Parallel()
	home, golden := sandbox.NewHome(t), filepath.Join(sandbox.Root(), "goldenfiles", "hostile-text")
	home.Run(t, home.Dir, world.Binary(t), "generate", "--contract", filepath.Join(golden, "contract.yaml"), "--policy", filepath.Join(golden, "policy.yaml")).OK(t)
	var policy, got object
	sandbox.Must(t, yaml.Unmarshal([]byte(sandbox.ReadAll(t, filepath.Join(golden, "policy.yaml"))), &policy))
	script := `await import("./out/opencode/plugins/powercontext.js"); console.log(JSON.stringify((await import("./out/plan/index.ts")).plan))`
	sandbox.Must(t, json.Unmarshal([]byte(bun(t, home, "-e", script)), &got))

	text := sandbox.Text(policy, "guidance", 0)
	mustEqual(t, "the version", sandbox.Text(got, "contractVersion"), text)
	isDescribed := slices.ContainsFunc(sandbox.List(got, "tools"), func(tool any) bool { return sandbox.Text(tool, "description") == text })
	mustEqual(t, "whether a tool has the description", isDescribed, true)
	mustEqual(t, "a listed value", sandbox.Text(got, "schemas", "Find", "properties", text, "enum", 0), text)
	mustEqual(t, "a key called __proto__", sandbox.JSON(sandbox.Get(got, "schemas", "__proto__", "default")), `{"__proto__":{"polluted":true}}`)
}

func TestTheEmbeddedContractIsThePinnedServers(t *testing.T) {
	t.Parallel()
	home := sandbox.NewHome(t)
	home.Env["POWERCONTEXT_CLIENT_SERVER_URL"] = world.DefaultServer(t).URL
	world.AllowSlowness(home)
	home.Run(t, home.Dir, world.Binary(t), "contract", "pull", "--from-server", "-o", "pulled.yaml").OK(t)
	if pulled, err := os.ReadFile(home.Path("pulled.yaml")); err != nil || !slices.Equal(pulled, openapi.Contract) {
		t.Errorf("openapi/powercontext.yaml is not what the Server gives: %v", err)
	}
	mustHave(t, "the diff", home.Run(t, home.Dir, world.Binary(t), "diff", "embedded", "server").OK(t).Stdout, "nothing changes")
}
