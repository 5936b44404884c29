/** Why a decision cannot be made. */
export interface Refusal {
  refused: string;
}
