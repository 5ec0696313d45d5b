// npm runs this before packing and after every install, a git install included. Cloud Build's install has no
// compiler, and needs none: `firebase deploy` uploads dist/ already built.
import { existsSync } from "node:fs";

if (existsSync("node_modules/typescript")) await import("./build.js");
else if (process.env.npm_command === "pack" || process.env.npm_command === "publish") {
  console.error("The package cannot be built without its devDependencies. Run `npm ci` first.");
  process.exit(1);
}
