// A home on the real disk, with the real Git and SSH, and the tests' Server.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { writeRecord } from "../core/base/records.ts";
import { Memory } from "../core/conversation/memory.ts";
import { Choices } from "../core/project/choices.ts";
import { firstReleaseKey } from "../core/project/first-release.ts";
import { markOf } from "../core/project/marks.ts";
import { identify } from "../core/project/project.ts";
import { setSwitch } from "../core/project/switch.ts";
import { createPort } from "../hosts/node/port.ts";
import { World } from "./world.ts";

export class Machine {
  top = realpathSync(mkdtempSync(join(tmpdir(), "pcgen-")));
  world = new World();
  changes = {};
  #environment = { ...process.env };
  #commits = 0;
  #real = createPort({ notify() {}, log() {} });

  port = {
    ...this.#real,
    http: this.world.port.http,
    notify: this.world.port.notify,
    home: async () => process.env.HOME,
    // SSH finds its config by the user's account, and not by HOME.
    run: (program, args, ms) =>
      this.#real.run(program, program === "ssh" ? ["-F", this.path("ssh_config"), ...args] : args, ms),
  };

  constructor() {
    for (const name of Object.keys(process.env)) if (/^(GIT|POWERCONTEXT|XDG)_/.test(name)) delete process.env[name];
    this.write("ssh_config", "");
    this.logIn("home");
  }

  /** Takes another home. */
  logIn(home) {
    Object.assign(process.env, { HOME: this.folder(home), XDG_STATE_HOME: this.path(`${home}-state`) });
  }

  close() {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, this.#environment);
    rmSync(this.top, { recursive: true });
  }

  path(name) {
    return join(this.top, name);
  }

  folder(name) {
    mkdirSync(this.path(name), { recursive: true });
    return this.path(name);
  }

  write(name, text) {
    writeFileSync(join(this.folder(dirname(name)), name.split("/").at(-1)), text);
  }

  git(name, ...args) {
    const env = { PATH: this.#environment.PATH, HOME: this.top };
    execFileSync("git", ["-C", this.path(name), "-c", "user.name=t", "-c", "user.email=t@git.test", ...args], {
      env,
      stdio: "ignore",
    });
  }

  repository(name, remote = "") {
    this.folder(`${name}/sub`);
    this.git(name, "init");
    this.git(name, "commit", "--allow-empty", "-m", `start ${this.#commits++}`);
    if (remote) this.git(name, "remote", "add", "origin", remote);
    return name;
  }

  project(name) {
    return identify(this.port, this.folder(name), 60_000);
  }

  start(name) {
    process.env.POWERCONTEXT_OPENCODE_REQUEST_TIMEOUT_MS = "30000";
    return Memory.load({ ...this.world.setup(this.changes), port: this.port, directory: this.folder(name) });
  }

  /** The Scope that a prompt is asked in. Undefined when no request at all leaves. */
  async prompt(name, running?: Memory) {
    const memory = running ?? (await this.start(name));
    Object.assign(this.world, { requests: [], checks: [] });
    await memory.isOn();
    await memory.recall("queue");
    await memory.settle();
    const isSilent = this.world.requests.length + this.world.checks.length === 0;
    return isSilent ? undefined : (this.world.sent("/prepare")[0]?.json.scope_id ?? "no Scope");
  }

  /** As `pcgen enable` and `pcgen disable` do it. */
  async switch(name, enabled) {
    const [project, path] = [await this.project(name), `${process.env.XDG_STATE_HOME}/pcgen/projects.json`];
    const choices = new Choices(await this.port.readFile(path));
    const stillOn = await setSwitch(choices, project, enabled);
    writeFileSync(path, choices.text());
    const mark = markOf(project.root, project.gitFolder).path;
    if (enabled) rmSync(mark, { force: true });
    else writeFileSync(mark, "");
    return stillOn;
  }

  /** As if the first release had been set up here, and had left these choices. */
  async upgrade(projects = {}, until = undefined) {
    await writeRecord(this.port, firstReleaseKey, { until });
    writeFileSync(`${process.env.XDG_STATE_HOME}/pcgen/projects.json`, JSON.stringify({ version: 1, projects }));
  }
}
