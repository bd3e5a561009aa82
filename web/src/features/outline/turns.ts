/** One of the user's messages, as an outline names it. `depth` only has to grow along the chat. */
export interface Turn {
  messageId: string;
  depth: number;
  label: string;
}

export const MIN_TURNS = 5;

/** Gives the turn that the message at `depth` belongs to. */
export function turnAt(turns: Turn[], depth: number): Turn | undefined {
  return turns.findLast((turn) => turn.depth <= depth) ?? turns[0];
}

export function nearestTurn(turns: Turn[], depth: number): Turn | undefined {
  const distance = (turn: Turn) => Math.abs(turn.depth - depth);
  return turns.toSorted((a, b) => distance(a) - distance(b))[0];
}
