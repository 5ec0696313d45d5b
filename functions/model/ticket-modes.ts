// A ticket may wait in several modes. Its record is that of one of them, and lists how the others differ. So code that
// deals with one mode turns the record to that mode, and need not know of the rest.
import type { ModeFields, TicketRecord, TicketStatus } from "./ticket.ts";

const MODE_FIELDS = Object.keys({
  mode: 0,
  pool: 0,
  members: 0,
  properties: 0,
  hasSecrets: 0,
  secretsSlot: 0,
  query: 0,
  metadata: 0,
  latencies: 0,
  opponents: 0,
  expiresAt: 0,
  timeoutMs: 0,
  isWaiting: 0,
} satisfies Record<keyof ModeFields, 0>) as (keyof ModeFields)[];

/** The ticket as each of its modes sees it, with the record's own first. None of these lists the others. */
export function eachMode(ticket: TicketRecord): TicketRecord[] {
  if (!ticket.otherModes) return [ticket];
  const own = { ...ticket, otherModes: undefined };
  const others = ticket.otherModes.map((changes) =>
    Object.fromEntries(Object.entries(changes).map(([field, value]) => [field, value ?? undefined])),
  );
  return [own, ...others.map((changes) => ({ ...own, ...changes }))];
}

function differences(other: ModeFields, own: ModeFields): NonNullable<TicketRecord["otherModes"]>[number] {
  const differs = (field: keyof ModeFields): boolean =>
    other[field] !== own[field] && JSON.stringify(other[field]) !== JSON.stringify(own[field]);
  return Object.fromEntries(MODE_FIELDS.filter(differs).map((field) => [field, other[field] ?? null]));
}

/** The reverse of `eachMode`. What the modes share is taken from the first. */
export function ofModes(parts: TicketRecord[]): TicketRecord {
  const [own, ...others] = parts as [TicketRecord, ...TicketRecord[]];
  if (!own.modes) return own;
  const isInLine = own.status === "queued" || own.status === "waiting";
  return {
    ...own,
    status: !isInLine ? own.status : parts.every(({ isWaiting }) => isWaiting) ? "waiting" : "queued",
    modes: own.modes.filter((mode) => parts.some((part) => part.mode === mode)),
    otherModes: others.map((other) => differences(other, own)),
  };
}

function turnedTo(ticket: TicketRecord, isWanted: (part: TicketRecord) => boolean): TicketRecord | undefined {
  if (isWanted(ticket)) return ticket;
  const parts = eachMode(ticket);
  const wanted = parts.find(isWanted);
  return wanted && ofModes([wanted, ...parts.filter((part) => part !== wanted)]);
}

export const inMode = (ticket: TicketRecord, wanted: string) => turnedTo(ticket, ({ mode }) => mode === wanted);

export const inPool = (ticket: TicketRecord, wanted: string) => turnedTo(ticket, ({ pool }) => pool === wanted);

/** As it is stored and shown: in the mode of its match if it has one, and otherwise in the first that it has. */
export const asStored = (ticket: TicketRecord): TicketRecord =>
  ticket.modes && ticket.matchId === undefined ? (inMode(ticket, ticket.modes[0] as string) ?? ticket) : ticket;

export const poolsOfTicket = ({ pool, otherModes = [] }: TicketRecord): string[] => [
  pool,
  ...otherModes.map((other) => other.pool as string),
];

/** When the last of its modes would have it time out. */
export const lastExpiry = ({ expiresAt, otherModes = [] }: TicketRecord): number =>
  Math.max(expiresAt, ...otherModes.map((other) => other.expiresAt ?? expiresAt));

/** Whether it is `queued` or `waiting` in the record's own mode, whatever it is in others. */
export const statusInMode = (ticket: TicketRecord): TicketStatus =>
  ticket.status === "queued" && ticket.isWaiting ? "waiting" : ticket.status;

/** The ticket with changes that, where they are to `ModeFields`, are for the record's own mode alone. */
export function changedInMode(ticket: TicketRecord, changes: Partial<TicketRecord>): TicketRecord {
  const [own, ...others] = eachMode(ticket);
  return ofModes([{ ...(own as TicketRecord), ...changes }, ...others]);
}

export const withStatusInMode = (ticket: TicketRecord, status: TicketStatus): TicketRecord =>
  changedInMode(ticket, { status, isWaiting: (ticket.modes && status === "waiting") || undefined });

/** The ticket in its other modes alone; undefined if it has none. */
export const withoutOwnMode = (ticket: TicketRecord): TicketRecord | undefined =>
  ticket.otherModes?.length ? ofModes(eachMode(ticket).slice(1)) : undefined;
