// A checkout holds the browser's code as TypeScript, and the built package as JavaScript. This reads either.
import { readFile } from "node:fs/promises";
import nodeModule from "node:module";

/** How the names of this package's own scripts end. */
export const SCRIPT_EXTENSION = import.meta.url.endsWith(".ts") ? ".ts" : ".js";

/** Node warns that stripping is experimental, which nobody who runs Muster can act on. */
function withoutTypes(source: string): string {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return nodeModule.stripTypeScriptTypes(source);
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** A file's text as a browser can use it: TypeScript loses its types, and anything else is left alone. */
export async function browserSource(file: URL): Promise<string> {
  const text = await readFile(file, "utf8");
  return file.pathname.endsWith(".ts") ? withoutTypes(text) : text;
}
