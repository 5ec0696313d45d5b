// What it takes to let one ticket into several modes: each has its own say, and a refusal names the mode.

import { MusterError, naming, quote } from "../../basics/errors.ts";
import { isPrivate } from "../../matching/properties.ts";
import { parseNewQuery } from "../../matching/query/parse.ts";
import type { Rulebook } from "../../matching/rulebook.ts";
import type { Member, TicketRecord } from "../../model/ticket.ts";
import { ofModes } from "../../model/ticket-modes.ts";
import type { UnredactedTicket } from "../tickets/private-properties.ts";

/** All that the tickets of one match keep of their other modes is written in that match's commit. */
const OTHER_MODES_BYTES = { ticket: 300_000, match: 2_000_000 };

/** Runs `step` for each of a ticket's modes side by side. Of several refusals, the first mode's is thrown. */
export async function inEachMode<Item extends { mode: string }, Result>(
  items: Item[],
  step: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  if (items.length === 1) return [await step(items[0] as Item)];
  const outcomes = await Promise.allSettled(items.map(step));
  return outcomes.map((outcome, index) => {
    if (outcome.status === "fulfilled") return outcome.value;
    const { mode } = items[index] as Item;
    throw naming(outcome.reason, "In", mode, { mode });
  });
}

/** What a server sends goes to every mode, and one that does not keep it private would show it to the player. */
export function requireEquallyPrivate(rulebooks: Rulebook[], members: Pick<Member, "properties">[], query = ""): void {
  if (rulebooks.length === 1) return;
  const keys = [
    ...members.flatMap(({ properties }) => Object.keys(properties)),
    ...parseNewQuery(query).map(({ key }) => key),
  ];
  for (const key of new Set(keys)) {
    const hiding = rulebooks.find(({ queue }) => isPrivate(queue.properties, key))?.queue.gameMode;
    const showing = rulebooks.find(({ queue }) => !isPrivate(queue.properties, key))?.queue.gameMode;
    if (hiding === undefined || showing === undefined) continue;
    const message = `${quote(key)} is private in ${quote(hiding)}, but players could read it in ${quote(showing)}. Declare it private in both, or set it in beforeTicket.`;
    throw new MusterError("invalid_request", message, { mode: showing });
  }
}

/** Only what differs between modes is stored, so this is met only where a hook or declarations make much differ. */
function checkSizeOfModes({ otherModes, members }: TicketRecord, rulebooks: Rulebook[]): void {
  if (!otherModes) return;
  const largestMatch = Math.max(...rulebooks.map(({ queue }) => queue.maxPlayers));
  const limit = Math.min(
    OTHER_MODES_BYTES.ticket,
    Math.floor((OTHER_MODES_BYTES.match * members.length) / largestMatch),
  );
  const bytes = Buffer.byteLength(JSON.stringify(otherModes));
  if (bytes > limit)
    throw new MusterError(
      "too_large",
      `also_modes: the ticket differs between its modes by ${bytes} bytes of JSON, and the limit is ${limit}.`,
    );
}

/** The one record that stores a ticket in all its modes, unless that would be too large. */
export function ticketOfModes(inModes: UnredactedTicket[], rulebooks: Rulebook[]): TicketRecord {
  const ticket = ofModes(inModes.map(({ stored }) => stored));
  checkSizeOfModes(ticket, rulebooks);
  return ticket;
}
