import { apiFor } from "./api.js";
import { byId } from "./dom.js";

const KEY = "muster.key";
const NOTICE = "muster.notice";
const LOCAL_KEY = "dev-server";

/** Reloading leaves nothing on the page that the key had fetched. */
export function signOut(why) {
  sessionStorage.removeItem(KEY);
  sessionStorage.setItem(NOTICE, why ? `The key no longer works. ${why}` : "");
  location.reload();
}

async function tryKey(key) {
  if (!/^[ -~\xa0-\xff]+$/.test(key))
    throw new Error("That is not a key: it is blank, or has a character that no key has.");
  try {
    return { key, ...(await apiFor(key)("GET", "console/modes")) };
  } catch (error) {
    if (error.code === "forbidden")
      throw new Error("That is a game key or a player's token. The console needs an admin key.");
    if (error.code === "unauthenticated") throw new Error(`That is not an admin key. ${error.message}`);
    throw error;
  }
}

function askForKey(notice) {
  const [form, input, problem] = ["sign-in", "key", "sign-in-problem"].map(byId);
  form.hidden = false;
  problem.textContent = notice;
  input.focus();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      problem.textContent = "";
      try {
        const session = await tryKey(input.value.trim());
        sessionStorage.setItem(KEY, session.key);
        form.remove();
        resolve(session);
      } catch (error) {
        problem.textContent = error.message;
        input.select();
      }
    };
  });
}

/** @returns {Promise<{key: string, modes: string[]}>} once an admin key has been accepted. */
export async function signIn(local) {
  const notice = sessionStorage.getItem(NOTICE);
  sessionStorage.removeItem(NOTICE);
  const known = sessionStorage.getItem(KEY) ?? (local && !notice ? LOCAL_KEY : null);
  const session = await (known ? tryKey(known).catch(({ message }) => askForKey(message)) : askForKey(notice));
  Object.assign(byId("sign-out"), { hidden: session.key === LOCAL_KEY, onclick: () => signOut() });
  return session;
}
