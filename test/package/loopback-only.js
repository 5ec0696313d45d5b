// Preloaded into functions-framework, which has no option for the host that it listens on, and hides the port it got.
import { Server } from "node:http";

const { listen } = Server.prototype;
Server.prototype.listen = function (_port, onListening) {
  this.once("listening", () => console.log(`Listening on http://127.0.0.1:${this.address().port}`));
  return listen.call(this, 0, "127.0.0.1", onListening);
};
