import { summedMs, type Interval } from "./periods";

/** The most that one wait, and all of them together, may take, as a share of the working time. */
const WAIT_SHARE = 0.09;
const ALL_WAITS_SHARE = 0.6;

/**
 * Places a moment between 0 and 1. Work is drawn to scale. Waits are squeezed, since a gate that
 * stood open all night would otherwise leave no room for anything else.
 */
export function timeAxis({ start, end }: Interval, waits: Interval[]): (at: number) => number {
  const working = Math.max(1, end - start - summedMs(waits));
  const widest = working * Math.min(WAIT_SHARE, ALL_WAITS_SHARE / waits.length);
  const drawn = (at: number): number =>
    waits.reduce((length, wait) => {
      const whole = wait.end - wait.start;
      const passed = Math.min(whole, Math.max(0, at - wait.start));
      return whole > widest ? length - passed * (1 - widest / whole) : length;
    }, at - start);
  const total = drawn(end);
  return (at) => (total > 0 ? Math.min(1, Math.max(0, drawn(at) / total)) : 0);
}
