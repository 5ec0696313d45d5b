// Changes to what an earlier release stored. Cleanup makes each once, and each is safe to repeat.

import type { Context } from "../runtime/context.ts";
import { documentShape, field } from "../runtime/document-shape.ts";
import { moveTrafficOutOfPools } from "./history/old-traffic.ts";

export const upgradesDocument = documentShape({
  collection: "muster_settings",
  id: () => "upgrades",
  idPattern: /^upgrades$/,
  fields: { done: field.list },
});

/** Each says whether it has finished. */
const UPGRADES: Record<string, (ctx: Context) => Promise<boolean>> = { traffic_out_of_pools: moveTrafficOutOfPools };

export async function upgradeStoredData(ctx: Context): Promise<void> {
  const key = "settings:upgrades";
  const { value: doc } = await ctx.cache.get(key, Infinity, () => upgradesDocument.read(ctx));
  for (const [name, upgrade] of Object.entries(UPGRADES)) {
    if (doc?.data.done.includes(name)) continue;
    ctx.cache.forget(key);
    if (await upgrade(ctx)) await ctx.store.commit([upgradesDocument.merge(undefined, { done: { union: [name] } })]);
  }
}
