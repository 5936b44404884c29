/** Answers each question about the machine once, for plans that are drafted together. */
export type Lookups = <Answer>(question: unknown[], ask: () => Promise<Answer>) => Promise<Answer>;

export function newLookups(): Lookups {
  const answers = new Map<string, Promise<unknown>>();
  return <Answer>(question: unknown[], ask: () => Promise<Answer>) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, ask());
    return answers.get(key) as Promise<Answer>;
  };
}
