// Builds whatever is missing or older than its sources.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { execa } from "execa";

const nextDir = process.env.WAVEGATE_NEXT_DIR || ".next";
const run = execa({
  preferLocal: true,
  stdio: "inherit",
  env: { NEXT_TELEMETRY_DISABLED: "1" },
});

function fingerprint(sources) {
  const hash = createHash("sha256");
  for (const source of ["package-lock.json", "scripts", ...sources].filter(existsSync)) {
    const names = statSync(source).isDirectory() ? readdirSync(source, { recursive: true }) : [];
    for (const file of [source, ...names.sort().map((name) => `${source}/${name}`)]) {
      if (statSync(file).isFile() && !/\.test\.tsx?$/.test(file))
        hash.update(file).update(readFileSync(file));
    }
  }
  return hash.digest("hex");
}

async function step(name, { sources, output }, command) {
  const stamp = `node_modules/.cache/wavegate/${output.replaceAll("/", "_")}`;
  const current = fingerprint(sources);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  console.log(`Building ${name}…`);
  await command();
  mkdirSync("node_modules/.cache/wavegate", { recursive: true });
  writeFileSync(stamp, current);
}

const pages = ["app", "components", "lib", "next.config.js"];
await step(
  "the store's client",
  { sources: ["prisma"], output: "lib/store/generated" },
  () => run`node scripts/generate-client.mjs`,
);
await Promise.all([
  step(
    "the command line",
    { sources: ["lib", "package.json"], output: "dist/cli.js" },
    () => run`node scripts/bundle.mjs`,
  ),
  step(
    "the offline viewer",
    { sources: pages, output: "dist/viewer.js" },
    () => run`node scripts/bundle-viewer.mjs`,
  ),
  step("the dashboard", { sources: pages, output: `${nextDir}/BUILD_ID` }, buildDashboard),
]);

async function buildDashboard() {
  await run`next build --turbopack`;
  if (!existsSync(`${nextDir}/node_modules`)) return;
  throw new Error(
    `The pages reach a package through ${nextDir}/node_modules, whose links "npm pack" drops. Bundle it with transpilePackages, or import it with turbopackIgnore.`,
  );
}
