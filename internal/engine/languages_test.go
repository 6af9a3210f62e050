package engine

import (
	"encoding/json"
	"os"
	"testing"
)

const languageImports = `
	import { Inflection } from "./core/recall/inflection.ts";
	import { languageData } from "./core/recall/language-data.ts";
	import { english, languageOf } from "./core/recall/language.ts";
	import { isFollowUp, isSubject, queryFor } from "./core/recall/query.ts";
	const ask = async (prompt) => queryFor(prompt, await languageOf(port, prompt));`

// These tests are here because only pcgen has the libraries' lists. Each script gives its faults.
func noFaults(t *testing.T, input any, body string) {
	t.Helper()
	for _, fault := range evaluate[[]string](t, script(t, languageImports, "const faults = [];"+body+"; return faults"), input) {
		t.Error(fault)
	}
}

func TestPromptsInOtherLanguagesAskForTheirEntriesWords(t *testing.T) {
	t.Parallel()
	var vectors struct{ Languages []any }
	if err := json.Unmarshal(must(os.ReadFile("../../testdata/vectors/languages.json")), &vectors); err != nil || len(vectors.Languages) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	noFaults(t, vectors.Languages, `
		for (const { code, entries, followUps } of input) {
			for (const prompt of followUps) if (!isFollowUp(await ask(prompt))) faults.push(prompt + " is no follow-up");
			for (const { text, prompts } of entries) for (const prompt of prompts) {
				const words = text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+(?:'\p{L}+)?/gu);
				const forms = (await ask(prompt)).words.filter(isSubject).flatMap(({ forms }) => forms);
				// The Server divides Chinese and Japanese.
				const isAsked = (form) => (/zh|ja/.test(code) ? text.includes(form.slice(0, 2)) : words.includes(form));
				if (!forms.some(isAsked)) faults.push(prompt + " does not ask for " + text);
			}
		}`)
}

func TestAnEnglishPromptKeepsTheSmallWordsOfOtherLanguages(t *testing.T) {
	t.Parallel()
	noFaults(t, []string{
		"workers die after deploy", "build war file", "pros cons con list", "os", "man page", "dos line endings", "sin cos tan", "pod restarts",
		"update bin/setup", "add de locale", "var vs const", "jest config", "proto files", "todo list", "merge conflict", "el is undefined",
		"rename the café table", "why does José see das Formular twice?", `translate "ja, mach weiter" for the button`,
	}, `
		for (const prompt of input) {
			const [got, want] = [await ask(prompt), queryFor(prompt, english)].map((query) => JSON.stringify(query.words));
			if (got !== want) faults.push(prompt + " gives " + got);
		}`)
}

func TestAPromptThatLooksLikeAnotherLanguageKeepsItsEnglishWords(t *testing.T) {
	t.Parallel()
	noFaults(t, map[string]string{
		"¿por qué falla os.path con el nombre?":                     "os",
		"warum ist das Skript in /usr/bin nicht da?":                "bin",
		"wie baue ich die WAR für den Server?":                      "war",
		"war bin man die":                                           "war",
		"почему падают deployments?":                                "deploy",
		"wieso kommt das bei der Migration?\nError: it was not run": "migrationen",
	}, `
		for (const [prompt, form] of Object.entries(input)) {
			if (!(await ask(prompt)).words.some(({ forms }) => forms.includes(form))) faults.push(prompt + " lacks " + form);
		}`)
}

func TestEveryLanguagesRulesWorkAndALongPromptAsksForFewForms(t *testing.T) {
	t.Parallel()
	noFaults(t, nil, `
		for (const rules of (await languageData(port)).languages) {
			const forms = new Inflection(rules).formsOf("tabelt", true);
			if (rules.small.length < 100 || (rules.endings && !forms.includes("tabelt"))) faults.push(rules.code + " is incomplete");
		}
		const words = Array.from({ length: 200 }, (_, n) => "миграц" + "абвгдежзик"[n % 10] + "лмнопрстуфхцчшщбвгдж"[Math.floor(n / 10)] + "ию");
		const count = (await ask(words.join(" и "))).words.flatMap(({ forms }) => forms).length;
		if (count < 100 || count > 400) faults.push(count + " forms")`)
}
