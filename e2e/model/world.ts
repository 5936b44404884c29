const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** What is true whatever a run believes: commits, their files, and what was run on them. */
export class World {
  commits = new Map();
  /** The newest exit status, by trees, command and set-up. */
  exits = new Map();
  /** What each node's workers have said that they spent. */
  spent = new Map();
  versions = 0;

  /** A commit on top of `parent`. Equal files make equal trees, as in git. */
  commit(parent, files, about = {}) {
    const old = this.at(parent);
    const all = { ...old.files, ...files };
    const tree = JSON.stringify(Object.entries(all).sort());
    const id = `c${this.commits.size + 1}`;
    const holds = { ...old.holds, ...about.holds };
    this.commits.set(id, { ...old, ...about, files: all, tree, holds });
    return id;
  }

  /** `holds` maps each node that was merged into the commit to the commit of its work. */
  at(commit) {
    return this.commits.get(commit) ?? { files: {}, tree: "[]", holds: {} };
  }

  /** Contents that no file has had before. */
  write(paths) {
    return Object.fromEntries(paths.map((path) => [path, ++this.versions]));
  }

  trees(heads) {
    return mapValues(heads, (commit) => this.at(commit).tree);
  }

  #key(heads, { command, repo }, setup) {
    return JSON.stringify([Object.entries(this.trees(heads)).sort(), command, repo, setup]);
  }

  ran(heads, what, setup, exit) {
    this.exits.set(this.#key(heads, what, setup), exit);
  }

  hasPassed(heads, what, setup) {
    return this.exits.get(this.#key(heads, what, setup)) === 0;
  }

  spend(node, usd) {
    const before = this.spent.get(node) ?? { calls: 0, usd: 0 };
    this.spent.set(node, { calls: before.calls + 1, usd: before.usd + usd });
  }
}
