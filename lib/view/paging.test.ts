import { expect, it } from "vitest";
import { pageOf } from "./paging";

const rows = [...Array(45).keys()];

it("shows every row on exactly one page", () => {
  const { pages } = pageOf(rows, undefined);
  expect(pages).toBe(3);
  expect(["1", "2", "3"].flatMap((page) => pageOf(rows, page).rows)).toEqual(rows);
});

it.each([
  ["0", 1],
  ["-2", 1],
  ["many", 1],
  [["2", "3"], 1],
  ["2.5", 2],
  ["Infinity", 3],
])("takes the address %j for page %i", (wanted, page) => {
  expect(pageOf(rows, wanted).page).toBe(page);
});
