/** Only its letters and digits, for an id or a file's name. Empty if it has none. */
export function slugOf(name: string, maxLength: number): string {
  const plain = name.normalize("NFKD").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, maxLength);
}
