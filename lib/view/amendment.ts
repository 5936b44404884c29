/** Why a node that only reads, such as a reviewer, runs again although nobody chose it. */
export const READS_WHAT_CHANGES = "it read a result that will change";
