import pLimit from "p-limit";

/** Of two tabs that change or decide on a draft at once, the second sees what the first did. */
export const inTurn = pLimit(1);
