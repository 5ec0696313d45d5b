/**
 * Improves an assignment of places until no chain of swaps would leave players, in all, higher on their own lists.
 * `wishes[player]` lists kinds of place, best first, and is empty for a player who takes any.
 */
export function improved(
  kindOf: number[],
  wishes: readonly (readonly number[])[],
  places: readonly number[],
): number[] {
  const costOf = (player: number, kind: number): number => {
    const list = wishes[player]!;
    return list.length === 0 ? 0 : list.includes(kind) ? list.indexOf(kind) : Infinity;
  };
  /** Stands for the open places: a chain may start at any kind, and end at one that has room. */
  const OPEN = places.length;

  for (;;) {
    const moves: { player?: number; from: number; to: number; cost: number }[] = [];
    for (const [kind, room] of places.entries()) {
      moves.push({ from: OPEN, to: kind, cost: 0 });
      if (kindOf.filter((each) => each === kind).length < room) moves.push({ from: kind, to: OPEN, cost: 0 });
      for (const [player, from] of kindOf.entries()) {
        const cost = costOf(player, kind) - costOf(player, from);
        if (from !== kind && cost < Infinity) moves.push({ player, from, to: kind, cost });
      }
    }
    // Bellman-Ford: if costs still fall after a round for each kind, some cycle of moves has a negative total.
    const cheapest = new Array<number>(OPEN + 1).fill(0);
    const reachedBy: (typeof moves)[number][] = [];
    let falling: number | undefined;
    for (let round = 0; round <= OPEN; round++) {
      falling = undefined;
      for (const move of moves) {
        if (cheapest[move.from]! + move.cost >= cheapest[move.to]!) continue;
        cheapest[move.to] = cheapest[move.from]! + move.cost;
        reachedBy[move.to] = move;
        falling = move.to;
      }
      if (falling === undefined) return kindOf;
    }
    let onCycle = falling!;
    for (let step = 0; step <= OPEN; step++) onCycle = reachedBy[onCycle]!.from;
    let kind = onCycle;
    do {
      const { player, from } = reachedBy[kind]!;
      if (player !== undefined) kindOf[player] = kind;
      kind = from;
    } while (kind !== onCycle);
  }
}
