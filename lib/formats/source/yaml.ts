import {
  Composer,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  visit,
  type Alias,
  type CST,
  type Document,
  type Node,
  type Scalar,
  type YAMLMap,
} from "yaml";
import {
  duplicateKey,
  MAX_BYTES,
  MAX_DEPTH,
  MAX_VALUES,
  MAX_YAML_TOKENS,
  tooDeep,
  tooLarge,
  tooManyValues,
  Unreadable,
} from "./limits";
import { isRecord, type Place, type Source } from "./source";

export function parseYaml(text: string): Source {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  // Keys are compared while converting: the library's own check is quadratic.
  const documents = [...new Composer({ uniqueKeys: false }).compose(tokensOf(text, lines))];

  const error = documents.flatMap(({ errors }) => errors)[0];
  if (error) {
    const line = lineAt(error.pos[0]);
    // Text that was pasted from a web page or a chat has them, and they look like spaces.
    if (text.split("\n")[line - 1]?.includes("\u00a0")) {
      const message = "The line holds a no-break space, which is not a space to JSON or YAML.";
      throw new Unreadable("SYNTAX", message, "Type an ordinary space in its place.", line);
    }
    const message = `The file is not valid JSON or YAML: ${error.message.replace(/\.?$/, ".")}`;
    const remedy = "Check the quotes, commas and indentation there.";
    throw new Unreadable("SYNTAX", message, remedy, line);
  }
  const [document, second] = documents.filter(
    ({ contents }) => contents && !(isScalar(contents) && contents.value === null),
  );
  if (second) {
    const message = "The file holds more than one YAML document.";
    throw new Unreadable("SYNTAX", message, "Keep one plan per file.", lineAt(second.range[0]));
  }
  return document ? toSource(document, lineAt) : { value: null, place: { line: 1 } };
}

/** Parses word by word, so that a file past a limit is refused without reading the rest. */
function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let count = 0;
  for (const word of new Lexer().lex(text)) {
    for (const token of parser.next(word)) {
      yield token;
      if (token.type === "error") return;
    }
    const line = lines.lineStarts.length;
    // Beside the collections, the stack holds the document and the scalar being read.
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(line);
    if (++count > MAX_YAML_TOKENS) {
      throw tooLarge(`has more than ${MAX_YAML_TOKENS.toLocaleString("en")} YAML tokens`, line);
    }
  }
  yield* parser.end();
}

function toSource(document: Document, lineAt: (offset: number) => number): Source {
  const targets = aliasTargets(document);
  const lineOf = (node: unknown): number => lineAt((isNode(node) && node.range?.[0]) || 0);
  let values = 0;
  let characters = 0;

  function convert(node: unknown, depth: number): Source {
    const line = lineOf(node);
    if (depth > MAX_DEPTH) throw tooDeep(line);
    if (++values > MAX_VALUES) throw tooManyValues(line);

    if (isAlias(node)) {
      if (targets.has(node)) return convert(targets.get(node), depth);
      const message = `"*${node.source}" is read as an alias, and no anchor has that name.`;
      throw new Unreadable("SYNTAX", message, "Put quotes around a glob that starts with *.", line);
    }
    if (isMap(node)) return convertMap(node, depth);
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, depth + 1));
      const members = new Map(items.map(({ place }, index) => [index, place]));
      return { value: items.map(({ value }) => value), place: { line, members } };
    }
    const value = isScalar(node) ? scalarValue(node) : null;
    characters += typeof value === "string" ? value.length : 0;
    if (characters > MAX_BYTES) throw tooLarge("is over 10 MB once its aliases are expanded", line);
    return { value, place: { line } };
  }

  function convertMap(map: YAMLMap, depth: number): Source {
    const members = new Map<string | number, Place>();
    const own: [string, unknown][] = [];
    const inherited: unknown[] = [];
    for (const pair of map.items) {
      const key = String(convert(pair.key, depth + 1).value);
      const { value, place } = convert(pair.value, depth + 1);
      const first = members.get(key);
      if (first) throw duplicateKey(key, first.line, lineOf(pair.key));
      members.set(key, { ...place, line: lineOf(pair.key) });
      if (key === "<<") inherited.push(value);
      else own.push([key, value]);
    }
    const merged = inherited.flat().filter(isRecord).reverse().flatMap(Object.entries);
    return {
      value: Object.fromEntries([...merged, ...own]),
      place: { line: lineOf(map), members },
    };
  }

  return convert(document.contents, 0);
}

function aliasTargets(document: Document): Map<Alias, Node> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Alias, Node>();
  visit(document, {
    Node(_, node) {
      const target = isAlias(node) && anchors.get(node.source);
      if (target) targets.set(node, target);
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

/** `007`, `1.10` and the commit `12e4567` are names, which reading as numbers would change. */
export function scalarValue({ value, source }: Scalar): unknown {
  const plain = ["string", "boolean"].includes(typeof value) || value === null;
  return plain || String(value) === source?.replace(/\.0+$/, "") ? value : source;
}

export function mapsIn(list: unknown): YAMLMap[] {
  return isSeq(list) ? list.items.filter(isMap) : [];
}
