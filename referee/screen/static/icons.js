// Line drawings on a 24 by 24 grid.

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
  muted: "M9 5c0-4 6-4 6 0v6c0 4-6 4-6 0zM5 11c0 9 14 9 14 0M12 18v4M3 2l18 20",
  speaker: "M3 9h4l6-5v16l-6-5H3zM17 9q2 3 0 6M20 6q4 6 0 12",
  pause: "M8 4v16M16 4v16",
  play: "M6 4l14 8-14 8z",
  stop: "M5 5h14v14H5z",
  trophy: "M7 3h10v7c0 7-10 7-10 0zM7 5H3c0 5 2 6 4 6zM17 5h4c0 5-2 6-4 6zM12 15v3M8 21v-3h8v3z",
  medal: "M12 9a6 6 0 1 0 .1 0M9 9L6 2h12l-3 7",
  moose: "M10 13C4 13 2 9 2 4M6 11V5M14 13c6 0 8-4 8-9M18 11V5M9 12h6l1 7c-1 4-7 4-8 0z",
  copy_cat: "M4 3l5 4h6l5-4v11c0 10-16 10-16 0zM9 12v1M15 12v1M11 17h2",
  echo: "M4 12v.1M8 8q3 4 0 8M13 5q5 7 0 14M18 3q6 9 0 18",
  question: "M7 8c0-7 11-7 10 0-1 4-5 3-5 7M12 21v.1",
  thumb: "M3 3h4v11H3zM7 4h11l3 10h-7l1 6-3 2-5-8",
  bomb: "M10 8a7 7 0 1 0 .1 0M15 9l3-3M21 2v.1M22 7v.1M17 2v.1",
  categories: "M3 3h7v7H3zM17.5 3a3.5 3.5 0 1 0 .1 0M3 21l3.5-7 3.5 7zM14 14h7v7h-7z",
  action_story: "M12 2a2 2 0 1 0 .1 0M4 5l8 5 8 2M12 10v5l-5 7M12 15l5 7",
  names: "M12 2l3 7 7 1-5 5 1 7-6-4-6 4 1-7-5-5 7-1z",
  rhyme: "M9 18V5l11-2v13M6 15a3 3 0 1 0 .1 0M17 13a3 3 0 1 0 .1 0",
  rock_paper_scissors: "M6 15a3 3 0 1 0 .1 0M18 15a3 3 0 1 0 .1 0M8 15L18 2M16 15L6 2",
  story: "M12 6Q7 3 2 5v14q5-2 10 1 5-3 10-1V5q-5-2-10 1v14",
  point_left: "M21 12H3M10 5l-7 7 7 7",
  point_right: "M3 12h18M14 5l7 7-7 7",
  sky_high: "M12 21V3M5 10l7-7 7 7",
  slap_jack: "M2 21h20M12 2v14M7 11l5 5 5-5M3 15l2 2M21 15l-2 2",
};
PATHS.stands = PATHS.ok;
PATHS.roll_call = PATHS.microphone;

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name] ?? PATHS.names);
  svg.append(path);
  return svg;
}
