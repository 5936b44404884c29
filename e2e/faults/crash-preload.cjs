// Preloaded into the runner and the lander. It lists each moment before and after a stored event or
// a git effect, and kills its process at each one that CRASH_AT names.
const childProcess = require("node:child_process");
const { appendFileSync, readFileSync } = require("node:fs");

const READS =
  /^(rev-parse|rev-list|diff-tree|ls-files|ls-tree|for-each-ref|status|var|worktree|merge-base|cat-file)$/;

function pass(moment) {
  const file = `${process.env.SHARED}/moments`;
  const earlier = readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.startsWith(`${moment} #`));
  const point = `${moment} #${earlier.length + 1}`;
  appendFileSync(file, `${point}\n`);
  if (process.env.CRASH_AT.split(",").includes(point)) process.kill(process.pid, "SIGKILL");
}

function watchGit() {
  const { execFile, spawn } = childProcess;
  const commandIn = (args) => args.find((arg, index) => arg !== "-c" && args[index - 1] !== "-c");
  childProcess.execFile = (program, args, options, done) => {
    const command = commandIn(args);
    if (READS.test(command)) return execFile(program, args, options, done);
    pass(`before git ${command}`);
    return execFile(program, args, options, (...result) => {
      pass(`after git ${command}`);
      done(...result);
    });
  };
  // What runs the user's hooks and filters, as a landing does, is spawned through a shell instead.
  childProcess.spawn = (program, args, options) => {
    const command = args.includes("git") && commandIn(args.slice(args.indexOf("git") + 1));
    if (!command || READS.test(command)) return spawn(program, args, options);
    pass(`before git ${command}`);
    return spawn(program, args, options).on("exit", () => pass(`after git ${command}`));
  };
}

function watchEvents() {
  const { prototype } = require("libsql");
  const { prepare } = prototype;
  prototype.prepare = function (sql) {
    const statement = prepare.call(this, sql);
    if (!sql.includes('INSERT INTO "Event"')) return statement;
    const all = statement.all.bind(statement);
    statement.all = (args) => {
      const { type } = JSON.parse(args[2]).event;
      pass(`before ${type}`);
      const rows = all(args);
      pass(`after ${type}`);
      return rows;
    };
    return statement;
  };
}

if (/(runner|lander)\.js$/.test(process.argv[1] ?? "")) {
  watchGit();
  watchEvents();
}
