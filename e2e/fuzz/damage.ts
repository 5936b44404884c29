import fc from "fast-check";

const SCALE = Number(process.env.WAVEGATE_FUZZ ?? 1);
const SEED = Number(process.env.WAVEGATE_FUZZ_SEED ?? 1);
const HANG_MS = 30_000;

/** Holds `claim` to `runs` inputs, or to WAVEGATE_FUZZ times as many. A failure is shrunk. */
export function fuzz(runs, inputs, claim) {
  const options = { seed: SEED, numRuns: Math.ceil(runs * SCALE), timeout: HANG_MS };
  return fc.assert(fc.asyncProperty(inputs, claim), options);
}

/** Too deep for anything that recurses, so it is put into the text and never into a value. */
export const ABYSS = "[".repeat(20_000) + "]".repeat(20_000);
const ABYSS_MARK = "<abyss>";

const AWKWARD_VALUES = [
  ...[null, true, 0, -1, 0.5, 1e308, 2 ** 53, [], {}, [null], [[]], { "": null }, ABYSS_MARK],
  ...["", " ", ".", "..", "/", "../x", "-x", "a\nb", "\0", "\ud800", "é".repeat(300)],
  ...["__proto__", "constructor", "toString", "@approve", "@merge-1", "'", '"', "\\", "$&"],
  ...["*", "**", "**/*", "[", "[z-a]", "{a,b}".repeat(30), "*a".repeat(40), "!(a|b)", "(a+)+$"],
  ...["\x1b[2J\x1b]0;title\x07\x9b1m\r", "a/".repeat(3_000), "\n".repeat(50_000)],
];
const AWKWARD_TEXTS = [
  ...["\n", "\r", "\t", " ", ":", ": ", "- ", "? ", ",", "#", '"', "'", "\\", "[", "]", "{", "}"],
  ...[
    "&a ",
    "*a",
    "<<: ",
    "!!binary ",
    "!!set ",
    "!x ",
    "|",
    ">-",
    "---\n",
    "...\n",
    "%YAML 1.1\n",
  ],
  ...["~", ".inf", ".nan", "0x", "1e999", "```", "\uFEFF", "\u2028", "\x1b", "\0"],
];

const place = fc.noBias(fc.nat(1e6));
const isContainer = (value) => typeof value === "object" && value !== null;

/** Every `[container, key]` in a value. */
function slotsOf(value) {
  if (!isContainer(value)) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

const valueEdit = fc.record({
  kind: fc.constantFrom("replace", "replace", "extend", "borrow", "remove", "repeat", "rename"),
  at: place,
  from: place,
  value: fc.oneof(
    { weight: 4, arbitrary: fc.noBias(fc.constantFrom(...AWKWARD_VALUES)) },
    { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 2 }) },
  ),
});

function editValue(root, { kind, at, from, value }) {
  const slots = slotsOf(root);
  if (slots.length === 0) return;
  const [container, key] = slots[at % slots.length];
  const [donor, donorKey] = slots[from % slots.length];
  const old = container[key];
  const put = (name, item) =>
    Object.defineProperty(container, name, {
      value: structuredClone(item),
      ...{ enumerable: true, writable: true, configurable: true },
    });

  if (kind === "replace") put(key, value);
  else if (kind === "extend")
    put(key, typeof old === "string" ? old + JSON.stringify(value) : [old]);
  else if (kind === "borrow") put(key, donor[donorKey]);
  else if (Array.isArray(container)) {
    if (kind === "remove") container.splice(Number(key), 1);
    else container.push(structuredClone(old));
  } else {
    if (kind !== "repeat") delete container[key];
    if (kind !== "remove") put(typeof value === "string" ? value : donorKey, old);
  }
}

const textEdit = fc.record({
  at: place,
  cut: fc.constantFrom(0, 0, 1, 8, 60, Infinity),
  insert: fc.oneof(fc.constantFrom("", ...AWKWARD_TEXTS), fc.string({ unit: "binary" })),
});

function editText(text, { at, cut, insert }) {
  const index = at % (text.length + 1);
  return text.slice(0, index) + insert + text.slice(index + cut);
}

/**
 * The text of a sound `sample` after a few edits. Most are to its values, so that the text still
 * parses and the damage reaches the code behind the parser.
 */
export function damaged(sample, print = JSON.stringify) {
  const textEdits = fc.oneof(
    { weight: 3, arbitrary: fc.constant([]) },
    { weight: 1, arbitrary: fc.array(textEdit, { minLength: 1, maxLength: 3 }) },
  );
  return fc.tuple(fc.array(valueEdit, { maxLength: 4 }), textEdits).map(([ofValues, ofText]) => {
    const value = structuredClone(sample);
    for (const edit of ofValues) editValue(value, edit);
    return ofText.reduce(editText, print(value).replaceAll(`"${ABYSS_MARK}"`, ABYSS));
  });
}
