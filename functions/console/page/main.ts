import { h, render } from "preact";
import { App } from "./app.ts";
import { LOCAL } from "./environment.ts";
import { resumeSession } from "./session/key.ts";

// A deployment does not serve the bots' code, so nothing may import it outright.
const [start, bots] = await Promise.all([resumeSession(), LOCAL ? import("./bots/controls.ts") : undefined]);
render(h(App, { ...start, Bots: bots?.BotControls }), document.querySelector("main") as HTMLElement);
