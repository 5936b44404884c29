// Preloaded into the runner and the lander. It lists each moment before and after a stored event or
// a git effect, and kills its process at the one that CRASH_AT names.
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
  if (point === process.env.CRASH_AT) process.kill(process.pid, "SIGKILL");
}

function watchGit() {
  const { execFile } = childProcess;
  childProcess.execFile = (program, args, options, done) => {
    const command = args.find((arg, index) => arg !== "-c" && args[index - 1] !== "-c");
    if (READS.test(command)) return execFile(program, args, options, done);
    pass(`before git ${command}`);
    return execFile(program, args, options, (...result) => {
      pass(`after git ${command}`);
      done(...result);
    });
  };
}

function watchEvents() {
  const { prototype } = require("@prisma/adapter-libsql").PrismaLibSql;
  const { connect } = prototype;
  prototype.connect = async function () {
    const connection = await connect.call(this);
    const queryRaw = connection.queryRaw.bind(connection);
    connection.queryRaw = async (query) => {
      if (!query.sql.includes('INSERT INTO "Event"')) return queryRaw(query);
      const { type } = JSON.parse(query.args[2]).event;
      pass(`before ${type}`);
      const result = await queryRaw(query);
      pass(`after ${type}`);
      return result;
    };
    return connection;
  };
}

if (/(runner|lander)\.js$/.test(process.argv[1] ?? "")) {
  watchGit();
  watchEvents();
}
