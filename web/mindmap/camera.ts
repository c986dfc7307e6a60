import type { Box } from "./layout.js";

const ZOOM = { least: 0.05, most: 2 };
const MARGIN = 28;
/** A press that moves less than this is a click. */
const SLOP = 5;

export interface Camera {
  zoomBy(factor: number): void;
  /** Shows all of `box`. If that would take a zoom below `least`, it centres on `focus` instead. */
  fit(box: Box, least?: number, focus?: Box): void;
  /** Moves as little as will bring `box` into view. */
  reveal(box: Box): void;
  shift(x: number, y: number): void;
  detach(): void;
}

/** Pans and zooms `world` inside `frame` by drag, wheel and pinch. It sets one transform, so nothing is drawn again. */
export function attachCamera(frame: HTMLElement, world: HTMLElement): Camera {
  let [x, y, zoom] = [0, 0, 1];
  const pointers = new Map<number, PointerEvent>();
  let travelled = 0;
  const listening = new AbortController();
  const { signal } = listening;

  function pan(dx: number, dy: number): void {
    x += dx;
    y += dy;
    world.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }
  function zoomAt(factor: number, clientX: number, clientY: number): void {
    const { left, top } = frame.getBoundingClientRect();
    const change = Math.min(ZOOM.most, Math.max(ZOOM.least, zoom * factor)) / zoom;
    zoom *= change;
    pan((clientX - left - x) * (1 - change), (clientY - top - y) * (1 - change));
  }
  function onMove(event: PointerEvent): void {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    travelled += Math.hypot(dx, dy);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const apart = (from: PointerEvent): number =>
        Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
      zoomAt(apart(event) / apart(last), other.clientX, other.clientY);
    } else pan(dx, dy);
  }
  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === 0 ? 1 : 16;
    // A pinch on a trackpad arrives as a wheel with Ctrl held.
    if (event.ctrlKey || event.metaKey) {
      zoomAt(Math.exp(-Math.max(-30, Math.min(30, event.deltaY * unit)) / 100), event.clientX, event.clientY);
    } else pan(-event.deltaX * unit, -event.deltaY * unit);
  }
  function onDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, event);
    travelled = 0;
  }
  const onUp = (event: PointerEvent): boolean => pointers.delete(event.pointerId);

  frame.addEventListener("pointerdown", onDown, { signal });
  frame.addEventListener("wheel", onWheel, { signal, passive: false });
  frame.addEventListener("click", (event) => travelled > SLOP && event.stopPropagation(), {
    signal,
    capture: true,
  });
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onUp, { signal });
  addEventListener("pointercancel", onUp, { signal });

  return {
    zoomBy(factor) {
      const { left, top, width, height } = frame.getBoundingClientRect();
      zoomAt(factor, left + width / 2, top + height / 2);
    },
    fit(box, least = ZOOM.least, focus = box) {
      const [width, height] = [frame.clientWidth - 2 * MARGIN, frame.clientHeight - 2 * MARGIN];
      zoom = Math.max(least, Math.min(1, width / box.width, height / box.height));
      const middle = box.height * zoom <= height + 1 ? box : focus;
      x = MARGIN + Math.max(0, (width - box.width * zoom) / 2);
      y = MARGIN + height / 2 - (middle.y + middle.height / 2) * zoom;
      pan(0, 0);
    },
    reveal(box) {
      const into = (start: number, size: number, room: number): number =>
        start < 0 ? MARGIN - start : start + size > room ? Math.max(-start, room - MARGIN - start - size) : 0;
      pan(
        into(x + box.x * zoom, box.width * zoom, frame.clientWidth),
        into(y + box.y * zoom, box.height * zoom, frame.clientHeight),
      );
    },
    shift: (dx, dy) => pan(dx * zoom, dy * zoom),
    detach: () => listening.abort(),
  };
}
