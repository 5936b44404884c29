// What the scripted author hands in for the step "undocumented".
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const [source, docs] = process.argv.slice(2);
const pages = readdirSync(docs)
  .filter((name) => name.endsWith(".md"))
  .map((name) => readFileSync(path.join(docs, name), "utf8"));
const modules = readdirSync(source)
  .filter((name) => name.endsWith(".js") && !name.endsWith(".test.js"))
  .map((name) => path.basename(name, ".js"))
  .filter((name) => !pages.some((page) => page.includes(name)));

console.log(JSON.stringify({ modules: modules.sort() }));
