// An admin's view of lobbies, private and full ones too.
import type { LobbyRecord } from "../../model/lobby.ts";
import type { Context } from "../../runtime/context.ts";
import { lobbyOf, readLobby } from "./lobby-document.ts";
import { fullestFirst } from "./open-lobbies.ts";
import { lobbyIdWithCode } from "./private-part.ts";

export const largestLobbies = async (ctx: Context, limit: number): Promise<LobbyRecord[]> =>
  (await fullestFirst(ctx, [["player_count", ">", 0]], limit)).map(lobbyOf);

export async function lobbyWithCode(ctx: Context, typed: string): Promise<LobbyRecord | undefined> {
  const id = await lobbyIdWithCode(ctx, typed);
  return id === undefined ? undefined : readLobby(ctx, id);
}
