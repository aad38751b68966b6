// Line drawings on a 24 by 24 grid. A card brings its own.

const PATHS = {
  ok: "M4 13l5 6L20 5",
  doubt: "M7 8c0-7 11-7 10 0-1 4-5 3-5 7M12 21v.1",
  penalty: "M5 5l14 14M19 5L5 19",
  overruled: "M9 4L3 10l6 6M4 10h11c8 0 8 11 0 11",
  clockwise: "M20 13a8 8 0 1 1-3-7l3 2M20 3v5h-5",
  anticlockwise: "M4 13a8 8 0 1 0 3-7L4 8M4 3v5h5",
  right: "M8 4l8 8-8 8",
  left: "M16 4l-8 8 8 8",
  microphone: "M9 5c0-4 6-4 6 0v6c0 4-6 4-6 0zM5 11c0 9 14 9 14 0M12 18v4",
  eye: "M2 12q10-14 20 0-10 14-20 0zM12 10a2 2 0 1 0 .1 0",
  muted: "M9 5c0-4 6-4 6 0v6c0 4-6 4-6 0zM5 11c0 9 14 9 14 0M12 18v4M3 2l18 20",
  speaker: "M3 9h4l6-5v16l-6-5H3zM17 9q2 3 0 6M20 6q4 6 0 12",
  pause: "M8 4v16M16 4v16",
  play: "M6 4l14 8-14 8z",
  stop: "M5 5h14v14H5z",
  trophy: "M7 3h10v7c0 7-10 7-10 0zM7 5H3c0 5 2 6 4 6zM17 5h4c0 5-2 6-4 6zM12 15v3M8 21v-3h8v3z",
  medal: "M12 9a6 6 0 1 0 .1 0M9 9L6 2h12l-3 7",
  moose: "M10 13C4 13 2 9 2 4M6 11V5M14 13c6 0 8-4 8-9M18 11V5M9 12h6l1 7c-1 4-7 4-8 0z",
};
PATHS.stands = PATHS.ok;

export function icon(name, drawing = PATHS[name]) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", drawing);
  svg.append(path);
  return svg;
}
