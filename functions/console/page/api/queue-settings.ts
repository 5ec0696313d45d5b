import type { MusterClient, QueueStatus } from "../../../client/index.ts";

export type QueueSettings = Parameters<MusterClient["putQueue"]>[1];

type AlwaysShown = "maxPlayers" | "strategy";

/** Settings as an admin is shown them, with their defaults filled in. */
export type ShownSettings = QueueSettings & Required<Pick<QueueSettings, AlwaysShown>> & { gameMode: string };

/** The SDK leaves `settings` optional and untyped, but an admin key always gets them. */
export const settingsOf = (queue: QueueStatus): ShownSettings => queue.settings as ShownSettings;
