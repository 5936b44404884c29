// Writes schemas/*.schema.json from the Zod schemas that the readers use.
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import { format, resolveConfig } from "prettier";

const root = path.resolve(import.meta.dirname, "..");
const { outputFiles } = await build({
  entryPoints: [path.join(root, "lib/formats/json-schemas.ts")],
  bundle: true,
  format: "esm",
  write: false,
});
const code = Buffer.from(outputFiles[0].contents).toString("base64");
const { jsonSchemas } = await import(`data:text/javascript;base64,${code}`);

await mkdir(path.join(root, "schemas"), { recursive: true });
for (const [name, schema] of Object.entries(jsonSchemas())) {
  const filepath = path.join(root, "schemas", name);
  const options = { ...(await resolveConfig(filepath)), filepath };
  await writeFile(filepath, await format(JSON.stringify(schema), options));
}
