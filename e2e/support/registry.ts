import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { execa } from "execa";
import type { Project } from "./project";

/** An npm registry on loopback, with an empty version 1.0.0 of each name. */
export async function serveRegistry(
  project: Project,
  names: string[],
  placeOf = (name: string) => `/${name}.tgz`,
) {
  const answers = new Map<string, string | Buffer>();
  const asked = new Set<string>();
  const server = createServer(({ url = "" }, response) => {
    asked.add(url);
    response.writeHead(answers.has(url) ? 200 : 404).end(answers.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const integrities = new Map<string, string>();
  for (const name of names) {
    const [cwd, version] = [`${project.root}/${name}`, "1.0.0"];
    const manifest = JSON.stringify({ name, version });
    project.write({ [`${cwd}/package/package.json`]: manifest, [`${cwd}/package/index.js`]: "" });
    await execa("tar", ["-czf", "packed.tgz", "package"], { cwd });
    const packed = readFileSync(`${cwd}/packed.tgz`);
    const integrity = `sha512-${createHash("sha512").update(packed).digest("base64")}`;
    const dist = { tarball: address + placeOf(name), integrity };
    const versions = { [version]: { name, version, dist } };
    integrities.set(name, integrity);
    answers.set(placeOf(name), packed);
    answers.set(`/${name}`, JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
  }
  return { server, address, asked, integrities };
}
