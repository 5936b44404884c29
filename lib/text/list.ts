/** Names in a sentence, cut short when there are many. */
export function listed(names: readonly string[], limit = 20): string {
  const more = names.length - limit;
  return names.slice(0, limit).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** "a, b, and c". */
export function allOf(names: readonly string[]): string {
  return new Intl.ListFormat("en").format(names);
}
