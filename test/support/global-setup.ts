import { locateFirestore, startFirestore } from "../../emulator/firestore.ts";

function notice(why) {
  const rule = "!".repeat(100);
  console.error(
    `\n${rule}\nEVERY TEST THAT NEEDS FIRESTORE IS SKIPPED. This run says nothing about the real store.\n\n${why}\n${rule}\n`,
  );
}

/** Starts one Firestore emulator for the run, unless MUSTER_TEST_FIRESTORE names one that is already up. */
export default async function setup({ provide }) {
  if (process.env.MUSTER_TEST_FIRESTORE) return provide("firestoreHost", process.env.MUSTER_TEST_FIRESTORE);
  let located;
  try {
    located = locateFirestore();
  } catch (error) {
    provide("firestoreHost", "");
    notice(error.message);
    return () => notice(error.message);
  }
  const emulator = await startFirestore(located);
  provide("firestoreHost", emulator.host);
  return emulator.stop;
}
