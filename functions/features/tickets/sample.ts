import { isLive } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";
import { queryShards } from "../../store/scans.ts";
import { type Leader, PLAYERS, playerIn } from "./player-document.ts";

/** The oldest queued tickets of a pool, read without troubling its ticker. */
export async function oldestQueued(ctx: Context, pool: string, limit: number): Promise<Leader[]> {
  const docs = await queryShards(ctx.store, ctx.settings.shards, {
    collection: PLAYERS,
    where: [
      ["pool", "==", pool],
      ["order", ">", 0],
    ],
    orderBy: "order",
    limit,
  });
  return docs.map(playerIn).filter((player): player is Leader => player.ticket !== undefined && isLive(player.ticket));
}
