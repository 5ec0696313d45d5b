// Who runs a match. Every question of a host's powers, of where a server comes from, and of who can be blamed is answered here.

export interface Hosting {
  /** With "nowhere", the match needs none, and is active as soon as it starts. */
  serverFrom: "nowhere" | "host" | "pool" | "allocator" | "teleportService";
  /** Whether the host may do what a server may, such as start and end the match. */
  hostActsAsServer: boolean;
  /** Whether the host may remove players from an unrated match. In a lobby's own match, they always may. */
  hostMayKick: boolean;
  /** False where it is a player who says who has arrived. Nobody is blamed on a player's word. */
  blamesAbsentees: boolean;
}

const ON_A_SERVER = { hostActsAsServer: false, hostMayKick: false, blamesAbsentees: true };

/** By the name that a match stores as its `allocator`. */
const HOSTING = {
  none: { serverFrom: "nowhere", hostActsAsServer: true, hostMayKick: false, blamesAbsentees: false },
  host: { serverFrom: "host", hostActsAsServer: true, hostMayKick: true, blamesAbsentees: false },
  pool: { serverFrom: "pool", ...ON_A_SERVER },
  remote: { serverFrom: "allocator", ...ON_A_SERVER },
  teleport: { serverFrom: "teleportService", ...ON_A_SERVER },
} as const satisfies Record<string, Hosting>;

export type HostingKind = keyof typeof HOSTING;

export const hostingOf = ({ rules }: { rules: { allocator: HostingKind } }): Hosting => HOSTING[rules.allocator];
