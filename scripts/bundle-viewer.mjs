// Builds the script and the styles that `wavegate draw` puts into its offline file.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import tailwind from "@tailwindcss/postcss";
import { build } from "esbuild";
import postcss from "postcss";

const STYLES = "app/globals.css";

const [{ outputFiles }, { css }] = await Promise.all([
  build({
    entryPoints: ["components/offline/main.tsx"],
    write: false,
    bundle: true,
    minify: true,
    format: "iife",
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "warning",
  }),
  postcss([tailwind({ optimize: true })]).process(readFileSync(STYLES, "utf8"), { from: STYLES }),
]);

mkdirSync("dist", { recursive: true });
// Inside a script element, "<!--" changes how the rest of the page is parsed.
writeFileSync("dist/viewer.js", outputFiles[0].text.replaceAll("<!--", "\\x3c!--"));
writeFileSync("dist/viewer.css", css);
