/** What users of a declaration depend on, in a form that layout and spelling do not alter. */
export interface Declaration {
  /** A method that is written outside its type is `Type.method`. */
  name: string;
  kind: "function" | "type" | "value";
  /** What it states. A part that the approved one leaves out, such as a return type, is free. */
  parts: Record<string, string | undefined>;
  /** Exports, decorators and the like: more may be added, and none taken away. */
  marks: string[];
  /** Names of parameters that callers pass by position. */
  parameters: string[];
  members: Declaration[];
  /** As a new member, it would ask something of those who implement or match on its type. */
  obliges?: boolean;
  /** Its place among its like has a meaning, as a variant's number or an argument's position. */
  ordered?: boolean;
  /** No other file can use it. */
  hidden?: boolean;
  /** It is also a member of another declaration, which answers for it. */
  variant?: boolean;
  /** It is a signature alone, as an overload is. */
  bodiless?: boolean;
  /** It is an excerpt, so members that it does not list are no news. */
  open?: boolean;
  /** It was given without its type: this one, or any if empty. */
  within?: string;
  /** The parser could not make sense of its signature. */
  faulty?: boolean;
  /** Its source, without bodies, and the first and last line of that. */
  text: string;
  rows: [number, number];
  /** What `text` leaves out, in order: whose body it is, its source, and where its stub stands. */
  bodies: { of: string; text: string; stub: [from: number, to: number] }[];
}

/** A name that a file takes from another module and offers as its own. `*` is every name. */
export interface Forward {
  name: string;
  original: string;
  from: string;
}

export function holds(approved: Declaration, actual: Declaration): boolean {
  const isMet = (member: Declaration): boolean =>
    member.hidden || actual.members.some((one) => one.name === member.name && holds(member, one));
  const isNews = (one: Declaration): boolean =>
    !!one.obliges && !approved.members.some((old) => old.name === one.name && holds(old, one));
  // A parameter may be renamed, but one that moved has changed what callers mean.
  const hasMoved = (name: string, at: number): boolean =>
    name !== "" && actual.parameters[at] !== name && actual.parameters.includes(name);
  // In TypeScript, a stated return type says all that `async` and `*` do.
  const isFree = (part: string): boolean => part === "flavour" && !!approved.parts.returns;
  return (
    // A value of no stated type may be filled in with a function.
    (approved.kind === actual.kind || approved.kind === "value") &&
    Object.entries(approved.parts).every(
      ([part, value]) => value === undefined || isFree(part) || value === actual.parts[part],
    ) &&
    approved.marks.every((mark) => actual.marks.includes(mark)) &&
    !approved.parameters.some(hasMoved) &&
    approved.members.every(isMet) &&
    keepsOrder(approved.members, actual.members) &&
    (!!approved.open || !actual.members.some(isNews))
  );
}

function keepsOrder(approved: Declaration[], actual: Declaration[]): boolean {
  const places = approved
    .filter(({ ordered }) => ordered)
    .map(({ name }) => actual.findIndex((one) => one.name === name))
    .filter((place) => place !== -1);
  return places.every((place, at) => place >= (places[at - 1] ?? 0));
}

/** The word by which other code refers to it. */
export function wordOf(name: string): string {
  return name.replace(/ \(.*/, "").split(".").at(-1) ?? name;
}

export function mentions(text: string, word: string): boolean {
  const literal = word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{N}_$])${literal}(?![\\p{L}\\p{N}_$])`, "u").test(text);
}

/** Declarations that a language adds up, such as two `interface` blocks of one name. */
export function merged(all: Declaration[], adds: (one: Declaration) => boolean): Declaration[] {
  return all.filter((one) => {
    const first = adds(one) && all.find((other) => other.name === one.name && adds(other));
    if (!first || first === one) return true;
    first.members.push(...one.members);
    first.text += `\n${one.text}`;
    return false;
  });
}
