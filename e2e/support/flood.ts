/** A shell command that prints 200 MB, the first 5 MB of it on one line. */
export const FLOOD = `head -c 5000000 /dev/zero | tr '\\0' x; echo; yes "${"a line of output ".repeat(58)}" | head -c 195000000; echo`;
