import type { Properties } from "../../model/fields.ts";

/** A bit for each role that a player will play. One who lists none plays any. */
export function roleMaskOf({ roles }: Properties, names: string[]): number {
  const listed = roles === undefined ? [] : Array.isArray(roles) ? roles : [String(roles)];
  return names.reduce(
    (mask, name, role) => (listed.length === 0 || listed.includes(name) ? mask | (1 << role) : mask),
    0,
  );
}

/** Gives each player a role within `places`, moving earlier players aside where that helps; undefined if none can. */
export function assignRoles(masks: number[], places: number[]): number[] | undefined {
  const roleOf: number[] = [];
  const room = [...places];
  let tried = 0;

  function place(player: number): boolean {
    const mask = masks[player]!;
    const open = room.findIndex((left, role) => left > 0 && (mask >> role) & 1);
    if (open >= 0) {
      room[open]!--;
      roleOf[player] = open;
      return true;
    }
    for (let role = 0; role < room.length; role++) {
      if (!(((mask & ~tried) >> role) & 1)) continue;
      tried |= 1 << role;
      for (let other = 0; other < roleOf.length; other++) {
        if (roleOf[other] !== role || other === player || !place(other)) continue;
        roleOf[player] = role;
        return true;
      }
    }
    return false;
  }

  for (let player = 0; player < masks.length; player++) {
    tried = 0;
    if (!place(player)) return undefined;
  }
  return roleOf;
}
