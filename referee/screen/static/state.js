// The latest of what the referee has sent, for whatever is clicked or pressed next.

export const state = { view: null, hearing: { status: "waiting", level: 0 }, gone: false };
