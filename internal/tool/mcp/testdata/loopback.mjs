// server-everything and the conformance tool listen on every interface. Loaded
// before them, this keeps them on loopback, and prints the port that they got.
import net, { Server } from "node:net";

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ready) {
  this.once("listening", () => console.log(`port ${this.address().port}`));
  // With a host it would bind only after a look-up, and callers read the port at once.
  const bound = net._createServerHandle("127.0.0.1", Number(port), 4);
  if (typeof bound === "number") throw new Error(`cannot bind port ${port}: ${bound}`);
  return listen.call(this, { handle: bound }, ready);
};
