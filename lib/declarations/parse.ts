import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { languageOf, type Language } from "../plan/contracts";
import type { Declaration, Forward } from "./declaration";
import { go } from "./languages/go";
import { java } from "./languages/java";
import { python } from "./languages/python";
import { rust } from "./languages/rust";
import { typescript } from "./languages/typescript";
import { faultsIn, type Grammar, type Node } from "./syntax";

export const GRAMMARS: Record<Language, Grammar> = {
  ...{ typescript, tsx: typescript, javascript: typescript },
  ...{ go, python, rust, java },
};

let runtime: Promise<{ library: typeof TreeSitter; folder: string }> | undefined;
const parsers = new Map<Language, Promise<TreeSitter.Parser>>();

/** Late, since most commands never parse anything. */
async function start(): NonNullable<typeof runtime> {
  const loaded = await import(/* turbopackIgnore: true */ "@vscode/tree-sitter-wasm");
  const library = (loaded as { default?: typeof TreeSitter }).default ?? loaded;
  let folder = "";
  await library.Parser.init({ locateFile: (file, found) => (folder = found) + file });
  return { library, folder };
}

async function load(language: Language): Promise<TreeSitter.Parser> {
  const { library, folder } = await (runtime ??= start());
  const parser = new library.Parser();
  parser.setLanguage(await library.Language.load(`${folder}tree-sitter-${language}.wasm`));
  return parser;
}

export function plain(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

async function withTree<T>(language: Language, text: string, read: (root: Node) => T): Promise<T> {
  // One at a time, because grammars that are linked at once overwrite each other's symbols.
  if (!parsers.has(language))
    parsers.set(
      language,
      Promise.allSettled(parsers.values()).then(() => load(language)),
    );
  const tree = (await parsers.get(language))?.parse(`${plain(text)}\n`);
  if (!tree) throw new Error(`The ${language} parser gave no answer.`);
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

export interface Parsed {
  declarations: Declaration[];
  forwards: Forward[];
  /** Some of it made no sense, so a declaration may have been overlooked. */
  faulty: boolean;
}

const UNREAD: Parsed = { declarations: [], forwards: [], faulty: true };

export async function parse(path: string, text: string): Promise<Parsed> {
  const language = languageOf(path);
  if (!language) return UNREAD;
  const grammar = GRAMMARS[language];
  return withTree(language === "javascript" ? "tsx" : language, text, (root) => {
    try {
      return {
        declarations: grammar.declarations(root, path),
        forwards: grammar.forwards?.(root) ?? [],
        faulty: faultsIn(root).length > 0,
      };
    } catch (error) {
      // Nested deeper than the stack allows.
      if (error instanceof RangeError) return UNREAD;
      throw error;
    }
  });
}

/** The line of the first syntax error, if the language is known and there is one. */
export async function syntaxErrorIn(path: string, text: string): Promise<number | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const first = (node: Node): Node | undefined =>
    node.isError || node.isMissing
      ? node
      : node.children.map((child) => (child?.hasError ? first(child) : undefined)).find(Boolean);
  return withTree(language, text, (root) => {
    const fault = first(root);
    return fault && fault.startPosition.row + 1;
  });
}

/** Whether code, and not just a comment or a string, has one of these names. */
export async function usesAny(path: string, text: string, words: string[]): Promise<boolean> {
  const language = languageOf(path);
  if (!language) return false;
  const isUse = (root: Node, word: string): boolean => {
    const source = root.text;
    for (let at = source.indexOf(word); at !== -1; at = source.indexOf(word, at + 1)) {
      const start = root.startIndex + at;
      const node = root.descendantForIndex(start, start + word.length);
      if (node?.text === word && node.type.includes("identifier")) return true;
    }
    return false;
  };
  return withTree(language, text, (root) => words.some((word) => isUse(root, word)));
}
