import type { Point, Size } from "../src/protocol";

const MARGIN = 16;
const SMALLEST = 0.002;
const LARGEST = 4;
/** Below this scale instructions cannot be read, so a graph is not shrunk further unless asked. */
const READABLE = 0.7;

/** The part of a graph that is in sight: the graph is scaled, then moved by x and y. */
export interface Camera extends Point {
  scale: number;
}

/** How far to move a stretch that leaves the window: to the middle, or to its start if too long. */
function shift(start: number, length: number, window: number): number {
  const isInSight = start >= 0 && start + length <= window;
  return isInSight ? 0 : Math.max(MARGIN, (window - length) / 2) - start;
}

function centred(graph: Size, window: Size, scale: number): Camera {
  return { scale, x: (window.width - graph.width * scale) / 2, y: MARGIN };
}

export function fitted(graph: Size, window: Size): Camera {
  const scale = Math.min(
    1,
    (window.width - 2 * MARGIN) / graph.width,
    (window.height - 2 * MARGIN) / graph.height,
  );
  return centred(graph, window, Math.max(SMALLEST, scale));
}

export function opening(graph: Size, window: Size): Camera {
  const whole = fitted(graph, window);
  const byWidth = fitted(graph, { width: window.width, height: Infinity });
  return whole.scale >= READABLE
    ? whole
    : centred(graph, window, Math.max(READABLE, byWidth.scale));
}

export function panned(camera: Camera, right: number, down: number): Camera {
  return { scale: camera.scale, x: camera.x + right, y: camera.y + down };
}

/** Zooms so that what is at a point of the window stays there. */
export function zoomed(camera: Camera, factor: number, at: Point): Camera {
  const scale = Math.min(LARGEST, Math.max(SMALLEST, camera.scale * factor));
  const ratio = scale / camera.scale;
  return { scale, x: at.x - (at.x - camera.x) * ratio, y: at.y - (at.y - camera.y) * ratio };
}

/** Brings a box of the graph into sight. */
export function showing(camera: Camera, box: Point & Size, window: Size): Camera {
  const { x, y, scale } = camera;
  return panned(
    camera,
    shift(x + box.x * scale, box.width * scale, window.width),
    shift(y + box.y * scale, box.height * scale, window.height),
  );
}
