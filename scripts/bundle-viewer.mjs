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

/** Only the Latin letters, since every drawing carries them. */
function fontFace(family, name) {
  const file = `node_modules/@fontsource-variable/${name}/files/${name}-latin-wght-normal.woff2`;
  const source = `url(data:font/woff2;base64,${readFileSync(file, "base64")})`;
  return `@font-face{font-family:"${family} Variable";font-weight:100 900;src:${source}}`;
}
const fonts = fontFace("Inter", "inter") + fontFace("JetBrains Mono", "jetbrains-mono");

mkdirSync("dist", { recursive: true });
// Inside a script element, "<!--" changes how the rest of the page is parsed.
writeFileSync("dist/viewer.js", outputFiles[0].text.replaceAll("<!--", "\\x3c!--"));
writeFileSync("dist/viewer.css", css + fonts);
