// server-everything takes a port and listens on every interface. Loaded before
// it, this keeps it on loopback, and prints the port that it got.
import { Server } from "node:net";

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ready) {
  this.once("listening", () => console.log(`port ${this.address().port}`));
  return listen.call(this, Number(port), "127.0.0.1", ready);
};
