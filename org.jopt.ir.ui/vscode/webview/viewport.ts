import type { Point, Size } from "../src/protocol";
import { fitted, opening, panned, showing, zoomed, type Camera } from "./camera";

const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;
const TOO_SMALL_TO_READ = 0.3;

/** Pans and zooms a scene with the pointer, the wheel and the keys. */
export class Viewport {
  private camera: Camera = { x: 0, y: 0, scale: 1 };
  private graph: Size = { width: 1, height: 1 };
  private subject?: Point & Size;
  /** Until the user moves the camera, it adapts to the sizes of the graph and the window. */
  private isAutomatic = true;

  constructor(
    private readonly canvas: SVGElement,
    private readonly scene: SVGElement,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.drag(event));
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    document.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.adapt()).observe(canvas);
  }

  private get window(): DOMRect {
    return this.canvas.getBoundingClientRect();
  }

  setGraph(graph: Size, isAnother: boolean): void {
    this.graph = graph;
    this.subject = undefined;
    this.isAutomatic ||= isAnother;
    if (isAnother || fitted(graph, this.window).scale >= opening(graph, this.window).scale) {
      this.adapt();
    }
  }

  show(box: Point & Size): void {
    this.subject = box;
    this.apply(showing(this.camera, box, this.window));
  }

  fit(): void {
    this.move(fitted(this.graph, this.window));
  }

  zoom(steps: number, at: Point = { x: this.window.width / 2, y: this.window.height / 2 }): void {
    this.move(zoomed(this.camera, ZOOM_STEP ** steps, at));
  }

  private adapt(): void {
    if (this.isAutomatic) {
      const camera = opening(this.graph, this.window);
      this.apply(this.subject ? showing(camera, this.subject, this.window) : camera);
    }
  }

  private pan(right: number, down: number): void {
    this.move(panned(this.camera, right, down));
  }

  private move(camera: Camera): void {
    this.isAutomatic = false;
    this.apply(camera);
  }

  private apply(camera: Camera): void {
    this.camera = camera;
    this.scene.setAttribute(
      "transform",
      `translate(${camera.x} ${camera.y}) scale(${camera.scale})`,
    );
    this.scene.classList.toggle("distant", camera.scale < TOO_SMALL_TO_READ);
  }

  private drag(down: PointerEvent): void {
    const start = this.camera;
    const pressed = new AbortController();
    const listen = (
      type: "pointermove" | "pointerup" | "pointercancel",
      listener: (event: PointerEvent) => void,
    ) => document.addEventListener(type, listener, { signal: pressed.signal });
    listen("pointermove", ({ clientX, clientY, buttons }) => {
      const [right, below] = [clientX - down.clientX, clientY - down.clientY];
      if (buttons === 0) {
        pressed.abort();
      } else if (
        this.canvas.hasPointerCapture(down.pointerId) ||
        Math.hypot(right, below) > CLICK_SLACK
      ) {
        // Capturing also keeps the release from clicking the block under the pointer.
        this.canvas.setPointerCapture(down.pointerId);
        this.move(panned(start, right, below));
      }
    });
    listen("pointerup", () => pressed.abort());
    listen("pointercancel", () => pressed.abort());
  }

  /** A pinch on a touchpad arrives as the wheel with Ctrl. */
  private turnWheel(event: WheelEvent): void {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      const steps = Math.max(-1, Math.min(1, -event.deltaY / 25));
      this.zoom(steps, { x: event.clientX - this.window.x, y: event.clientY - this.window.y });
    } else {
      this.pan(-event.deltaX, -event.deltaY);
    }
  }

  private press(event: KeyboardEvent): void {
    const keys: Partial<Record<string, () => void>> = {
      "+": () => this.zoom(1),
      "=": () => this.zoom(1),
      "-": () => this.zoom(-1),
      "0": () => this.fit(),
      ArrowLeft: () => this.pan(PAN_STEP, 0),
      ArrowRight: () => this.pan(-PAN_STEP, 0),
      ArrowUp: () => this.pan(0, PAN_STEP),
      ArrowDown: () => this.pan(0, -PAN_STEP),
    };
    if (!event.ctrlKey && !event.metaKey && !event.altKey) {
      keys[event.key]?.();
    }
  }
}
