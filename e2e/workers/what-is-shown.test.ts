import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch";

/** Each command's output, joined: with standard output in a pipe, Wavegate adds no colour. */
async function outputsOf(project, commands) {
  const outputs = {};
  for (const [name, args] of Object.entries(commands)) {
    const { stdout, stderr } = await project.cli(...args);
    outputs[name] = stdout + stderr;
  }
  return outputs;
}

test("a worker's terminal codes are inert in live progress, logs and status", async () => {
  const project = scratch();
  // Clears the screen, sets the title, writes the clipboard, rings, and overwrites its line.
  project.env.CODES = "\x1b[2J\x1b]0;title\x07\x1b]52;c;eA==\x07\x9b31m\x1bc\x07\b\r";
  project.env.IN_JSON = JSON.stringify(project.env.CODES).slice(1, -1);
  const worker = `case $WAVEGATE_NODE in
    loud) printf '%s\\n' "$CODES said" '{"type":"call","name":"'"$IN_JSON"' called"}'
      printf '%s\\n' "$CODES complained" >&2; exit 1;;
    partial) printf %s '{"status":"partial","notes":"'"$IN_JSON"' reported"}' > "$WAVEGATE_RESULT";;
    stray) touch "$CODES strayed" "${project.dir}/$CODES escaped";;
  esac`;
  const run = await project.propose(
    project.plan({ loud: ["a"], partial: ["b"], stray: ["c"] }),
    worker,
  );

  const outputs = await outputsOf(project, {
    progress: ["approve", run],
    logs: ["logs", run, "loud", "--follow"],
    status: ["status", run],
    json: ["status", run, "--json"],
  });
  expect(outputs.logs).toMatch(/said[^]*called/);
  expect(outputs.progress).toContain("escaped");
  for (const name of ["progress", "status", "json"])
    for (const word of ["complained", "reported", "strayed"]) expect(outputs[name]).toContain(word);
  for (const output of Object.values(outputs)) expect(output).not.toMatch(/[^\P{Cc}\n]/u);
});

test("secrets are masked in transcripts, check output, reports, exports and the store", async () => {
  const project = scratch({ ".gitignore": ".env\nconfig\n" });
  project.env.DEPLOY_TOKEN = "hunter2-of-the-shell";
  project.write({
    // Wavegate's own words for how an attempt went must survive being in an env file.
    ".env": "PLAIN=hunter2-of-the-file\nSTAGE=complete\nLAST=finished\n",
    "config/local.env": "NESTED='hunter2-of-the-folder'\n",
  });
  const load = '. ./.env; . config/local.env; ALL="$DEPLOY_TOKEN $PLAIN $NESTED"';
  /** A line that is cut in the middle of a secret. */
  const cutAt = (length) => `printf '%${length - 10}s%s\\n' "" "$PLAIN"`;
  const worker = `${load}; touch a; echo "said $ALL"; echo "complained $ALL" >&2; ${cutAt(32_000)}
    echo '{"type":"call","name":"x","input":"called '"$ALL"'"}'
    echo '{"status":"complete","notes":"reported '"$ALL"'"}' > "$WAVEGATE_RESULT"`;
  const check = `${load}; ${cutAt(4_000)}; echo "checked $ALL"; ! test -e a`;
  const flags = ["--copy", ".env", "--copy", "config", "--setup", `${load}; echo "set up $ALL"`];
  const run = await project.propose(project.plan({ a: ["a"] }), worker, "--check", check, ...flags);

  const outputs = await outputsOf(project, {
    progress: ["approve", run],
    logs: ["logs", run, "a"],
    export: ["export", run],
  });
  const masked = (word) => `${word} [masked] [masked] [masked]`;
  for (const word of ["said", "complained", "called"]) expect(outputs.logs).toContain(masked(word));
  expect(outputs.progress).toContain(masked("checked"));
  expect(outputs.export).toContain(masked("reported"));
  expect(outputs.export).toContain("status: complete");

  // Apart from the copies themselves, and from the file that the worker wrote.
  const stored = readdirSync(project.home, { recursive: true, withFileTypes: true })
    .map((entry) => [entry, path.join(entry.parentPath, entry.name)])
    .filter(([entry, file]) => entry.isFile() && !file.endsWith(".env"))
    .filter(([, file]) => !file.includes("/.scratch/"))
    .map(([, file]) => readFileSync(file, "latin1"))
    .join();
  expect(stored).toContain(masked("set up"));
  for (const text of [...Object.values(outputs), stored])
    expect(text.includes("hunter2")).toBe(false);
});
