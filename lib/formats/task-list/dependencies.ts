// The tasks that a task's words say it waits for: "depends on T013-T015", "_Depends: 1.2, 3_".

const T_ID = String.raw`T-?\d+(?:\.\d+)*[a-z]?`;
/** In "depends on 3 services", the number is no task's. */
const ID = String.raw`${T_ID}|\d+(?:\.\d+)+|\d+(?!\d| (?!and|to|through)[a-z])`;
const TO = String.raw`[–—~-]|\.\.+|to|through`;
const CERTAIN = String.raw`\b(?:depend(?:s|ent|ency|encies)?|deps?|blocked by)(?:[ -]on)?|依赖于?|依存`;
/** Everyday words, which count only before an id that can be nothing else. */
const LIKELY = String.raw`\b(?:after|requires|needs|prerequisites?)(?=[:\s]{1,3}T-?\d)`;
const STATEMENT = new RegExp(
  String.raw`(?:${CERTAIN}|${LIKELY})((?:[ :：,，、&+/[\]]|and|tasks?|${ID}|${TO}){1,100})`,
  "gi",
);
const RANGE = new RegExp(String.raw`(${ID})(?: *(?:${TO}) *(${ID}))?`, "gi");
const MOST_RANGES = 100;

/** `ids` are those of the list's tasks, in order. */
export function dependencyFinder(ids: string[]): (text: string, own: string) => string[] {
  // A number also stands for the tasks under it.
  const spans = new Map<string, { from: number; to: number }>();
  for (const [at, id] of ids.entries()) {
    for (const name of [id, id.replace(/\.[^.]*$/, "")]) {
      const span = spans.get(name) ?? { from: at, to: at };
      if (span.to === at - 1) span.to = at;
      spans.set(name, span);
    }
  }
  return (text, own) => {
    const words = text.replace(/[*_`\\]/g, "").replace(/\n[ \t]{0,20}(?=T-?\d)/g, " ");
    const ranges = [...words.matchAll(STATEMENT)]
      .flatMap(([, list = ""]) => [...list.matchAll(RANGE)])
      .slice(0, MOST_RANGES);
    const named = ranges.flatMap(([, first = "", last = first]) => {
      const start = own.startsWith(`${first}.`) ? undefined : spans.get(first);
      return start ? ids.slice(start.from, Math.max(start.to, spans.get(last)?.to ?? 0) + 1) : [];
    });
    return [...new Set(named)].filter((id) => id !== "" && id !== own);
  };
}
