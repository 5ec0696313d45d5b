import { apiFor } from "./api.js";
import { byId } from "./dom.js";
import { showInspector } from "./inspector.js";
import { showListings } from "./listings.js";
import { showQueues } from "./queues.js";
import { signIn, signOut } from "./sign-in.js";

const local = "local" in document.body.dataset;
// A deployment is billed for each read, so it is asked less often.
const everyMs = local
  ? { queues: 1000, inspector: 1000, listings: 2000 }
  : { queues: 2000, inspector: 5000, listings: 10_000 };

const { key, modes } = await signIn(local);
const api = apiFor(key, signOut);
byId("dashboard").hidden = false;
showQueues(api, everyMs.queues);
showInspector(api, everyMs.inspector);
showListings(api, everyMs.listings, modes);
if (local) (await import("./bots.js")).offerBots(api);
