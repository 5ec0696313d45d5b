// What `muster check --url` asks of a deployment. These are not part of the API, and so not in its OpenAPI document.
import { z } from "zod";
import { messageOf } from "../../model/errors.ts";
import { operation } from "../../runtime/operation.ts";
import { readPool } from "../../runtime/pools.ts";
import { probeName } from "../../runtime/probe.ts";
import { documentId } from "../../store/documents.ts";
import type { Write } from "../../store/store.ts";
import { MATCHES } from "../matches/match-document.ts";
import { PLAYERS, readPlayer } from "../tickets/player-document.ts";
import { ERRANDS, errandWrite, placeOf } from "./errands.ts";
import { tryIndexes } from "./indexes.ts";

/** A ticker's last look, or a task that is due, may write the pool's document for this long. */
const SETTLING_MS = 2500;

const forAdmins = { access: "admin", repeatable: true } as const;
const playersOf = (checkId: string): string[] => ["a", "b"].map((letter) => `${probeName(checkId)}-${letter}`);

const begun = z.object({
  check_id: z.string(),
  mode: z.string(),
  players: z.array(z.string()),
  indexes: z.array(z.object({ index: z.string(), problem: z.string().nullable() })),
  has_tasks: z.boolean(),
  task_problem: z.string().nullable(),
  hiding_queues: z.array(z.string()),
  ignored_queues: z.array(z.object({ mode: z.string(), problem: z.string() })),
  store: z.enum(["memory", "firestore"]),
  /** The caller's, as rate limits see it. */
  address: z.string().nullable(),
  unset_secrets: z.array(z.string()),
});

const progress = z.object({ outstanding: z.array(z.enum(ERRANDS)), settled: z.boolean() });

export type CheckBegun = z.output<typeof begun>;
export type CheckProgress = z.output<typeof progress>;

export const checkOperations = [
  operation({
    ...forAdmins,
    name: "beginCheck",
    route: "POST /checks",
    summary: "Try each index, and leave an errand for a task and for each schedule.",
    result: begun,
    async run({ ctx, addressOf }) {
      const { store, settings, wakes, queues } = ctx;
      const id = ctx.newId();
      const errands = ERRANDS.filter((errand) => errand !== "task" || wakes.ticksOnDemand);
      await store.commit(errands.map((errand) => errandWrite(ctx, id, errand)));
      const [indexes, task_problem, inForce] = await Promise.all([
        tryIndexes(store),
        wakes.sendErrand(id).then(() => null, messageOf),
        queues.inForce(0),
      ]);
      const stored = inForce.flatMap(({ stored }) => (stored && !stored.overridesFile ? stored.gameMode : []));
      return {
        ...{ check_id: id, mode: probeName(id), players: playersOf(id), indexes },
        ...{ has_tasks: wakes.ticksOnDemand, task_problem },
        hiding_queues: stored.filter((mode) => settings.queues.some(({ gameMode }) => String(gameMode) === mode)),
        ignored_queues: queues.ignored(),
        store: ctx.storeKind === "firestore" ? ("firestore" as const) : ("memory" as const),
        address: addressOf?.() ?? null,
        unset_secrets: (settings.functions?.secrets ?? []).filter((name) => !process.env[name]?.trim()),
      };
    },
  }),
  operation({
    ...forAdmins,
    name: "getCheck",
    route: "GET /checks/{check_id}",
    summary: "Say which errands are not yet run, and whether the check's pool is at rest.",
    result: progress,
    async run({ ctx, input: { check_id: id } }) {
      const docs = ERRANDS.map((errand) => placeOf(id, errand)).map((place) =>
        ctx.store.get(place.collection, place.id),
      );
      const [{ leaseUntil, summary }, ...left] = await Promise.all([readPool(ctx, probeName(id)), ...docs]);
      const restsAt = Math.max(leaseUntil, summary.nextTickAt ?? 0, summary.through / 1000) + SETTLING_MS;
      return { outstanding: ERRANDS.filter((_, index) => left[index]), settled: ctx.clock.now() > restsAt };
    },
  }),
  operation({
    ...forAdmins,
    name: "endCheck",
    route: "DELETE /checks/{check_id}",
    summary: "Delete all that a check has stored.",
    result: z.object({}),
    async run({ ctx, input: { check_id: id } }) {
      const players = await Promise.all(playersOf(id).map((player) => readPlayer(ctx, player)));
      const places = [
        ...ERRANDS.map((errand) => placeOf(id, errand)),
        ...players.map((player) => ({ collection: PLAYERS, id: documentId(player.id) })),
        ...players.flatMap(({ ticket }) => (ticket?.matchId ? { collection: MATCHES, id: ticket.matchId } : [])),
        { collection: "muster_pools", id: documentId(probeName(id)) },
      ];
      await ctx.store.commit(places.map((place) => ({ kind: "delete", ...place }) as Write));
      return {};
    },
  }),
];
