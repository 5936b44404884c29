import { splitEvenly } from "./split.js";

export function balancesOf(expenses) {
  const people = [...new Set(expenses.map(({ payer }) => payer))];
  const balances = new Map(people.map((person) => [person, 0]));
  const add = (person, cents) => balances.set(person, balances.get(person) + cents);

  for (const { payer, cents } of expenses) {
    add(payer, cents);
    splitEvenly(cents, people.length).forEach((share, index) => add(people[index], -share));
  }
  return balances;
}
