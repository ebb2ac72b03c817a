// Asks for moves over a WebSocket, which is several times quicker than a request for each.

import { socketTo } from "./server.js";

const TIMEOUT = 3000;

/** @type {WebSocket | null} */
let socket = null;
/** Answers come in the order asked. @type {((answer: any) => void)[]} */
const waiting = [];

/** Call it once the server has answered a request, and so is known to be there. */
export function openHintSocket() {
  if (socket) return;
  socket = socketTo("hint/socket");
  socket.onmessage = ({ data }) => waiting.shift()?.(JSON.parse(data));
  socket.onclose = close;
}

function close() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = null;
  for (const give of waiting.splice(0)) give(null);
}

/** Null on any trouble, which a request can then explain. @param {object} question */
export async function askHintSocket(question) {
  if (socket?.readyState !== WebSocket.OPEN) return null;
  socket.send(JSON.stringify(question));
  const timer = setTimeout(close, TIMEOUT);
  const answer = await new Promise((give) => waiting.push(give));
  clearTimeout(timer);
  return answer;
}
