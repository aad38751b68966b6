// The line to the referee: updates come down a WebSocket, and orders go up by POST.

import { toast } from "./dom.js";

const RETRY_MS = 1000;

export function connect(onNews, onLost) {
  const socket = new WebSocket(`ws://${location.host}/live`);
  let ended = false;
  socket.onmessage = (message) => {
    const news = JSON.parse(message.data);
    ended = "ended" in news;
    if (!ended) socket.send("next"); // a frozen tab asks for nothing, and so has no backlog
    onNews(news);
  };
  socket.onclose = () => {
    if (ended) return; // the last view stays, whatever runs on this port later
    onLost();
    setTimeout(() => connect(onNews, onLost), RETRY_MS);
  };
}

/** Resolves to what went wrong, or to "". */
export async function post(path, body = null) {
  try {
    const headers = { "Content-Type": "application/json", "X-Token": location.hash.slice(1) };
    const reply = await fetch(`/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    return reply.ok ? "" : await reply.text();
  } catch {
    return "The referee is no longer running.";
  }
}

export async function order(verb, details = {}) {
  toast(await post("command", { verb, ...details }));
}
