// Asks for moves over a WebSocket, which is several times quicker than a request for each.

import { socketTo } from "../server.js";

/** @type {WebSocket | null} */
let socket = null;
/** Answers come in the order asked. @type {((answer: any) => void)[]} */
const waiting = [];

/** Call it once the server has answered a request, and so is known to be there. */
export function openHotline() {
  if (socket) return;
  socket = socketTo("hint/socket");
  socket.onmessage = ({ data }) => waiting.shift()?.(JSON.parse(data));
  socket.onclose = () => {
    socket = null;
    for (const give of waiting.splice(0)) give(null);
  };
}

/** Null on any trouble, which a request can then explain. @param {object} question */
export function askHotline(question) {
  if (socket?.readyState !== WebSocket.OPEN) return null;
  socket.send(JSON.stringify(question));
  return new Promise((give) => waiting.push(give));
}
