import { locateFirestore, startFirestore } from "../../emulator/firestore.ts";

function notice(why) {
  const rule = "!".repeat(100);
  console.error(
    `\n${rule}\nEVERY TEST THAT NEEDS FIRESTORE IS SKIPPED. This run says nothing about the real store.\n\n${why}\n${rule}\n`,
  );
}

/** Starts one Firestore emulator for the run, unless MUSTER_TEST_FIRESTORE names one that is already up. */
export async function provideFirestore(provide, env, locate) {
  if (env.MUSTER_TEST_FIRESTORE) return provide("firestoreHost", env.MUSTER_TEST_FIRESTORE);
  let located;
  try {
    located = locate();
  } catch (error) {
    if (env.CI) throw new Error(`CI needs the Firestore emulator. ${error.message}`);
    provide("firestoreHost", "");
    notice(error.message);
    return () => notice(error.message);
  }
  const emulator = await startFirestore(located);
  provide("firestoreHost", emulator.host);
  return emulator.stop;
}

export default ({ provide }) => provideFirestore(provide, process.env, locateFirestore);
