// An ESLint rule. It reads import lines with a pattern, since parsing every file reached is slow.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

const root = path.join(import.meta.dirname, "..");

function resolve(file, name) {
  const base = name.startsWith("@/") ? path.join(root, name.slice(2)) : path.join(file, "..", name);
  return /^(\.|@\/)/.test(name) ? [`${base}.ts`, `${base}.tsx`].filter(existsSync) : [];
}

const importsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/ from "([^"]+)";$/gm)].flatMap(([, name]) =>
    resolve(file, name),
  );

export default {
  create: (context) => ({
    ImportDeclaration(node) {
      const [imported] = resolve(context.filename, node.source.value);
      if (imported && importsOf(imported).includes(context.filename)) {
        context.report({ node, message: "These two files import each other, if only for a type." });
      }
    },
  }),
};
