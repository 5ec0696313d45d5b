import type { Explanation, Ticket } from "../../model/resources.ts";
import { isLive, type TicketRecord, ticketView } from "../../model/ticket.ts";
import { asStored, lastExpiry, poolsOfTicket } from "../../model/ticket-modes.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { countedReason, countsOfWait, EXPIRED } from "../../runtime/counts.ts";
import { ticketEvent, ticketEventType } from "../../runtime/events/describe.ts";
import { isProbe } from "../../runtime/probe.ts";
import { documentId, FORMAT } from "../../store/documents.ts";
import type { Fields } from "../../store/store.ts";
import { poolFields } from "./by-pool.ts";
import { trafficOf, unmatchedWrite } from "./history-record.ts";
import { relink } from "./lobby-link.ts";
import {
  dueFields,
  type Leader,
  PLAYERS,
  type PlayerRecord,
  RETENTION_MS,
  writeHeld,
  writeIfUnchanged,
} from "./player-document.ts";

/** Cleanup expires a ticket this long after its ticker should have. */
const BACKSTOP_MS = 60_000;
const MOST_INVITATIONS = 20;

export interface SaveOptions {
  /** Members who were read for this change: those that it claims, and those that it invites. */
  newcomers?: PlayerRecord[];
  /** Members whom the ticket no longer holds. */
  gone?: string[];
  /** How far the players' versions move. */
  versions?: number;
  /** Set if the batch writes the ticket's lobby itself. */
  withLobby?: boolean;
  /** For a ticket that is ending unmatched: why it had not matched. */
  explanation?: Explanation;
  /** The reason that metrics give for its expiry, where its own is a caller's text. */
  countedAs?: string;
}

export const viewOf = (ctx: Context, ticket: TicketRecord): Ticket =>
  ticketView(ticket, ctx.pools.standing(ticket), ctx.clock.now(), ctx.settings.tickIntervalMs);

/** The ticket's next version. */
export const revised = (ticket: TicketRecord, changes?: Partial<TicketRecord>): TicketRecord => ({
  ...ticket,
  ...changes,
  version: ticket.version + 1,
});

const inLine = (ticket: TicketRecord | undefined): boolean =>
  ticket?.status === "queued" || ticket?.status === "waiting";

/** The public fields that say how a ticket holds each of its members. */
function holdFields(batch: Batch, ticket: TicketRecord, backstop: number | null): Fields {
  const status = ticket.status === "matched" ? "playing" : isLive(ticket) ? ticket.status : "idle";
  const fields =
    status === "idle" ? dueFields(batch, batch.now + RETENTION_MS, true) : dueFields(batch, backstop, false);
  fields.status = status;
  // It is never unset, so that cleanup knows of the other document whatever queue came last.
  if (ticket.hasSecrets || ticket.otherModes?.some(({ hasSecrets }) => hasSecrets)) fields.has_secrets = true;
  fields.ticket_id = ticket.id;
  fields.ticket_status = ticket.status;
  fields.match_id = status === "playing" ? (ticket.matchId ?? null) : null;
  return fields;
}

function saveMembers(
  batch: Batch,
  ticket: TicketRecord,
  { newcomers = [], gone = [], versions = 1 }: SaveOptions,
): void {
  for (const { id, invited, latencies = ticket.latencies } of ticket.members.slice(1)) {
    const read = newcomers.find((player) => player.id === id);
    // A member keeps what backfill needs of the ticket, which may come after their leader has left and queued again.
    const forBackfill = (): Fields => ({
      query: JSON.stringify(ticket.query),
      reach: JSON.stringify({ latencies, opponents: ticket.opponents }),
    });
    if (read) {
      const others = read.invitations.filter((each) => each !== ticket.id);
      const idleUntil = read.status === "idle" ? dueFields(batch, lastExpiry(ticket) + RETENTION_MS, true) : {};
      const fields: Fields = invited
        ? { ...idleUntil, invitations: [...others, ticket.id].slice(-MOST_INVITATIONS) }
        : {
            ...holdFields(batch, ticket, null),
            invitations: others,
            ...forBackfill(),
          };
      writeIfUnchanged(batch, read, { ...fields, version: read.version + 1 });
    } else if (!invited) {
      const inMatchMode = ticket.modes && ticket.status === "matched" && forBackfill();
      if (!gone.includes(id)) writeHeld(batch, id, { ...holdFields(batch, ticket, null), ...inMatchMode }, versions);
    } else if (!isLive(ticket)) {
      // An invitation holds nobody, so the document may be anything by now, even gone.
      const withdrawn = {
        format: FORMAT,
        player_id: id,
        invitations: { remove: [ticket.id] },
        version: { increment: 1 },
      };
      const fields = { ...withdrawn, ...dueFields(batch, batch.now + RETENTION_MS, false) };
      batch.writes.push({ kind: "merge", collection: PLAYERS, id: documentId(id), fields });
    }
  }
}

/** Counts a ticket that is leaving the line, and keeps it for history. */
function recordEnding(
  ctx: Context,
  batch: Batch,
  before: TicketRecord,
  ticket: TicketRecord,
  { explanation, countedAs }: SaveOptions,
): void {
  const { status, mode, reason = "" } = ticket;
  if (status === "matched") batch.count(mode, countsOfWait(Math.max(0, batch.now - ticket.queuedAt)));
  if (status === "expired") batch.count(mode, { [EXPIRED + countedReason(countedAs ?? reason)]: 1 });
  if (!ctx.settings.historyDays || isProbe(mode)) return;
  const traffic = isLive(before) ? trafficOf(ctx, ticket) : [];
  if (status === "matched") batch.forTally.traffic.push(...traffic);
  else batch.writes.push(unmatchedWrite(ctx, ticket, { view: viewOf(ctx, ticket), explanation, traffic }));
}

/**
 * Adds a ticket's new state to a batch: its leader's document, its members', and its event. Returns the leader as saved,
 * with the ticket in the mode that it was given in.
 */
export function saveTicket(
  ctx: Context,
  batch: Batch,
  leader: PlayerRecord,
  given: TicketRecord,
  options: SaveOptions = {},
): Leader {
  const ticket = asStored(given);
  const before = leader.ticket?.id === ticket.id ? leader.ticket : undefined;
  const live = isLive(ticket);
  const told = live || (before && isLive(before)) ? poolsOfTicket(ticket) : [];
  const inbox = [...leader.inbox.filter((pool) => !told.includes(pool)), ...told].filter(
    (pool) => pool !== batch.byTicker,
  );

  // A longer timeout may have kept it past `expiresAt`, and its ticker reads only those whose `due_at` is to come.
  const fields = holdFields(batch, ticket, live ? Math.max(lastExpiry(ticket), batch.now) + BACKSTOP_MS : null);
  const version = leader.version + (options.versions ?? 1);
  fields.version = version;
  fields.ticket = JSON.stringify(ticket);
  fields.inbox = inbox;
  writeIfUnchanged(batch, leader, Object.assign(fields, poolFields(ticket, leader)));
  if (ticket.members.length > 1) saveMembers(batch, ticket, options);
  for (const pool of told) batch.wake(pool);
  if (ticket.lobbyId && !live && told.length > 0 && !options.withLobby)
    relink(batch, ticket.lobbyId, { matchId: ticket.matchId });

  if (before && !live && before.status !== ticket.status) recordEnding(ctx, batch, before, ticket, options);
  const type = ticketEventType(before, ticket);
  if (type) batch.announce(ticket.pool, ticketEvent(type, viewOf(ctx, ticket), batch.now));
  batch.afterwards(() => ctx.pools.note(ticket, inLine(ticket) && !inLine(before) && !ticket.returns));
  return {
    ...leader,
    version,
    status: fields.status as Leader["status"],
    ticketId: ticket.id,
    ticket: given,
    inbox,
    hasOtherPools: live && poolsOfTicket(ticket).length > 1,
  };
}
