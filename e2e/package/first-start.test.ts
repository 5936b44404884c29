// The first start guesses where the registry keeps each package, and must work if it guesses wrong.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/scratch";

const USUAL = "/esbuild/-/esbuild-1.0.0.tgz";

test.each([
  ["the usual address", USUAL, [USUAL]],
  ["another address", "/files/7.tgz", [USUAL, "/esbuild", "/files/7.tgz"]],
])("the product alone is installed from a registry with %s", async (_, address, expected) => {
  const [name, version] = ["esbuild", "1.0.0"];
  const devDependencies = { [name]: version, vitest: version };
  const project = scratch({
    "package.json": JSON.stringify({ name: "app", devDependencies }),
    "scripts/set-up.mjs": readFileSync("scripts/set-up.mjs", "utf8"),
    "scripts/build.mjs": 'console.log("Built.");',
  });
  project.write({ "../package/package.json": JSON.stringify({ name, version }) });
  await execa("tar", ["-czf", "packed.tgz", "package"], { cwd: project.root });
  const packed = readFileSync(`${project.root}/packed.tgz`);
  const integrity = `sha512-${createHash("sha512").update(packed).digest("base64")}`;
  const locked = { version, integrity, dev: true };
  const packages = {
    "": { name: "app", devDependencies },
    "node_modules/esbuild": locked,
    "node_modules/vitest": locked,
  };
  project.write({ "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }) });

  const [answers, asked] = [new Map(), new Set()];
  const server = createServer(({ url }, response) => {
    asked.add(url);
    response.writeHead(answers.has(url) ? 200 : 404).end(answers.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const registry = `http://127.0.0.1:${server.address().port}`;
  const versions = {
    [version]: { name, version, dist: { tarball: registry + address, integrity } },
  };
  answers.set(address, packed).set(`/${name}`, JSON.stringify({ name, versions }));

  const env = {
    ...project.env,
    npm_config_registry: registry,
    npm_config_update_notifier: "false",
  };
  const options = { cwd: project.dir, env, extendEnv: false };
  const { stdout } = await execa("node", ["scripts/set-up.mjs", "product"], options);

  expect(stdout).toContain("Built.");
  expect([...asked]).toEqual(expected);
  const has = (folder) => existsSync(`${project.dir}/${folder}`);
  expect(["node_modules/esbuild", "node_modules/vitest", ".installing"].filter(has)).toEqual([
    "node_modules/esbuild",
  ]);
});
