// The first start guesses where the registry keeps each package, and must work if it guesses wrong.
import { existsSync, readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { serveRegistry } from "../support/registry";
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
  const registry = await serveRegistry(project, [name], () => address);
  onTestFinished(() => registry.server.close());
  const locked = { version, integrity: registry.integrities.get(name), dev: true };
  const packages = {
    "": { name: "app", devDependencies },
    "node_modules/esbuild": locked,
    "node_modules/vitest": locked,
  };
  project.write({ "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }) });

  const env = {
    ...project.env,
    npm_config_registry: registry.address,
    npm_config_update_notifier: "false",
  };
  const options = { cwd: project.dir, env, extendEnv: false };
  const { stdout } = await execa("node", ["scripts/set-up.mjs", "product"], options);

  expect(stdout).toContain("Built.");
  expect([...registry.asked]).toEqual(expected);
  const has = (folder) => existsSync(`${project.dir}/${folder}`);
  expect(["node_modules/esbuild", "node_modules/vitest", ".installing"].filter(has)).toEqual([
    "node_modules/esbuild",
  ]);
});
