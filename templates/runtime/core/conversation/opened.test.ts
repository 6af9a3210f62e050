import { expect, test } from "bun:test";
import { filesOpenedBy } from "./opened.ts";

test.each([
  ["sed -n '1,80p' src/chunks.py", "src/chunks.py"],
  ["sed -i -e s/a/b/ a.py b.py", "a.py b.py"],
  ["nl -ba a.py | sed -n 10,20p", "a.py"],
  [`cat "my notes.md" it\\'s.md 2>/dev/null || head -n 5 Makefile 2>&1`, "my notes.md it's.md Makefile"],
  ["rg -n -g '*.py' 'a.py|b' src c.py", "c.py"],
  ["grep -A 3 -e x.y a.go; rg --files docs/a.md", "a.go"],
  ["cd web && cat a.ts; (cd ../api; tail -20 b.go)\ncat /etc/c", "web/a.ts web/../api/b.go /etc/c"],
  ["bash -lc 'LANG=C cat a.py'", "a.py"],
  ["cat > new.py <<'EOF'\ncat other.py\nit's > x\nEOF\nawk -F , '{print $1}' d.csv # cat e.py", "new.py d.csv"],
  ["echo cat a.py >> log.txt; git commit -m 'cat b.py'; pytest c.py; cat $HOME/d", "log.txt"],
  ["cd web && apply_patch <<EOF\n*** Begin Patch\n*** Update File: a.ts\n*** End Patch\nEOF", "web/a.ts"],
  ['cd "$(git rev-parse --show-toplevel)" && cat web/a.ts', "web/a.ts"],
  ["cd api; cd $(git rev-parse --show-toplevel) && cat a.ts; cd `dirname x` && cat b.ts", "a.ts b.ts"],
  ['cd "$repo" && cd web && cat a.ts', "web/a.ts"],
  ["cd web && cd - && cat billing/a.py; cd -; cat a.ts", "billing/a.py web/a.ts"],
  ["cat > a.md <<EOF\ncat b.py\n> never closed", "a.md"],
  ["cat <<-A <<\\B > a.md\n\tA\ncat b.py\nB\ncat c.py", "a.md c.py"],
  ["rg 'cout << x' a.cpp; echo $((1 << 3)); cat <<< word\ncat b.py", "a.cpp b.py"],
  ["bash -c 'cat > a.md <<EOF\n> b.py\nEOF'\ncat c.py", "a.md c.py"],
  ['git commit -m "$(cat <<\'EOF\'\nA " > b.py\nEOF\n)" && cat c.py', "c.py"],
  ["cat 'never closed", "never closed"],
])("%s opens %s", (command, files) => {
  expect(filesOpenedBy("Bash", { command }).join(" ")).toBe(files);
});

test("a long here-document holds no commands, and those after it count", () => {
  const command = `cat > a.cpp <<'EOF'\ncat b.py\n${"  cout << a << b > c;\n".repeat(5000)}EOF\ncat d.py`;
  expect(filesOpenedBy("Bash", { command })).toEqual(["a.cpp", "d.py"]);
});

test.each([
  ["Read", { file_path: "/srv/a.py" }, ["/srv/a.py"]],
  ["edit", { filePath: "a.py", oldString: "b.py" }, ["a.py"]],
  ["read", { path: "@a.py" }, ["a.py"]],
  ["read", { path: "@web/a.ts" }, ["web/a.ts"]],
  ["read_file", { file_path: "@types/a.ts" }, ["@types/a.ts"]],
  ["read_many_files", { include: ["a.py", 7] }, ["a.py"]],
  ["run_shell_command", { command: "cat a.py /b.py", dir_path: "web" }, ["web/a.py", "/b.py"]],
  ["bash", { command: "cat a.py", workdir: "/srv" }, ["/srv/a.py"]],
  ["apply_patch", { command: "*** Update File: a.py\r\n*** Move to: b.py\n+*** Add File: c.py" }, ["a.py", "b.py"]],
  ["glob", { path: "a.py" }, []],
  ["read", null, []],
  ["constructor", { command: 7 }, []],
])("%s with %j", (tool, input, files) => {
  expect(filesOpenedBy(tool, input)).toEqual(files);
});
