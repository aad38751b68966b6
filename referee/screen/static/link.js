// The line to the referee: updates come down a WebSocket, and orders go up by POST.

import { toast } from "./dom.js";

const RETRY_MS = 1000;
const dial = () => new WebSocket(`ws://${location.host}/live`);

export function connect(onNews, onGone) {
  const socket = dial();
  socket.onopen = keepKey;
  socket.onmessage = (message) => {
    const news = JSON.parse(message.data);
    if (!news.ended) socket.send("next"); // a frozen tab asks for nothing, and so has no backlog
    onNews(news);
  };
  socket.onclose = () => {
    onGone();
    awaitReturn();
  };
}

/** The next run may be another version, so the page is fetched anew. */
function awaitReturn() {
  setTimeout(() => {
    const socket = dial();
    socket.onmessage = (message) => JSON.parse(message.data).ended || location.reload();
    socket.onclose = awaitReturn;
  }, RETRY_MS);
}

/** The token is this run's. The key lets this tab give orders to the next run too. */
async function keepKey() {
  const { reply } = await request("key");
  if (reply) sessionStorage.setItem("key", reply);
}

/** Resolves to the reply, or to what went wrong. */
export async function request(path, body = null) {
  const headers = {
    "Content-Type": "application/json",
    "X-Token": location.hash.slice(1),
    "X-Key": sessionStorage.getItem("key") ?? "",
  };
  try {
    const answer = await fetch(`/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    if (!answer.ok) return { problem: await answer.text() };
    return { problem: "", reply: answer.status === 200 ? await answer.json() : null };
  } catch {
    return { problem: "The referee is no longer running." };
  }
}

/** Resolves to what went wrong, or to "". */
export const post = async (path, body) => (await request(path, body)).problem;

export async function order(verb, details = {}) {
  toast(await post("command", { ...details, verb }));
}
