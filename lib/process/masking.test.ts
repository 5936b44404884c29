import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { inert } from "../text/inert";
import { createMask, findEnvFiles, maskValue } from "./masking";

const SECRET = "hunter2-hunter2";

test.each([
  ...["GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY", "OPENAI_API_KEY", "apikey", "PGPASSWORD"],
  ...["DB_PASS", "MYSQL_PWD", "GPG_PASSPHRASE", "SENTRY_DSN", "npm_config__auth"],
])("the value of %s is masked", (name) => {
  expect(createMask({ [name]: SECRET }, [])(`a ${SECRET}, ${SECRET}`)).toBe("a [masked], [masked]");
});

test.each(["PATH", "PWD", "OLDPWD", "SSH_AUTH_SOCK", "GIT_AUTHOR_NAME", "KEYBOARD"])(
  "the value of %s is not",
  (name) => expect(createMask({ [name]: SECRET }, [])(SECRET)).toBe(SECRET),
);

test.each([
  ["coloured by grep", SECRET, "hunter2\x1b[31m-\x1b[mhunter2", "[masked]"],
  ["spelled as JSON", 'hunter"2\\2', JSON.stringify('hunter"2\\2'), '"[masked]"'],
  ["of several lines", "first-line\r\nsecond-line", "first-line", "[masked]"],
  ["that is too short to be one", "true", "true", "true"],
])("a secret %s", (_how, value, text, shown) => {
  expect(createMask({ TOKEN: value }, [])(text)).toBe(shown);
});

test("the password in an address is masked, whatever the variable is called", () => {
  const address = `postgres://app:${SECRET}@db/shop`;
  expect(createMask({ DATABASE_URL: address }, [])(address)).toBe(
    "postgres://app:[masked]@db/shop",
  );
});

test("env files are found in folders, and nothing that only has their name is read", () => {
  const root = mkdtempSync(path.join(tmpdir(), "wavegate-test-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const at = (name) => path.join(root, name);
  const files = [".dev.vars", ".env.local", ".envrc", "config/prod.env"].map(at);
  for (const folder of ["config", ".env"]) mkdirSync(at(folder));
  for (const file of [...files, at("vite.environment.ts"), at(".env/python")])
    writeFileSync(file, `\uFEFF# Ours\r\nexport PLAIN="${SECRET}"\r\n`);
  symlinkSync("../gone", at(".env.dangling"));
  symlinkSync(".env.loop", at(".env.loop"));
  symlinkSync("..", at("config/up"));

  expect(findEnvFiles([root]).sort()).toEqual(files);
  expect(createMask({}, files)(SECRET)).toBe("[masked]");
});

test("a word of the schema stays, so that a status is still a status", () => {
  const mask = createMask({ TOKEN: "complete" }, []);
  expect(maskValue({ status: "complete", notes: "It is complete." }, mask, ["complete"])).toEqual({
    status: "complete",
    notes: "It is [masked].",
  });
});

test("no control character survives but the line feed and the tab", () => {
  const controls = [...Array(0xa0).keys()].filter((code) => code < 0x20 || code >= 0x7f);
  expect(inert(String.fromCharCode(...controls))).toBe("\t\n");
});
