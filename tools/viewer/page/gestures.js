// Mouse, pen and fingers: drag to pan or to use a tool, scroll or pinch to zoom.

import { attempt, element, setText } from './dom.js';
import { upright } from './lattice.js';
import { withCommas } from './numbers.js';
import { MIDDLE } from './viewer.js';

/** @import {Offset} from './camera.js' */
/** @import {Tools} from './tools.js' */
/** @import {Viewer} from './viewer.js' */

/** The middle of one or two pointers, and how far apart they are. @param {Map<number, Offset>} pointers */
function grip(pointers) {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1) };
}

/** @param {HTMLCanvasElement} canvas @param {Viewer} viewer @param {Tools} tools */
export function attachGestures(canvas, viewer, tools) {
  /** @type {Map<number, Offset>} */
  const pressed = new Map();
  let pans = false;
  let pointer = MIDDLE;

  /** @param {MouseEvent} event */
  const offsetOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return upright(viewer.stage.lattice, {
      x: event.clientX - box.left - box.width / 2,
      y: event.clientY - box.top - box.height / 2,
    });
  };
  const showCell = () => {
    const { x, y } = viewer.cellAt(pointer);
    setText('pointer-x', withCommas(x));
    setText('pointer-y', withCommas(y));
    element('pointer').classList.toggle('long', `${x}${y}`.length > 160);
  };
  viewer.addEventListener('draw', showCell);

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, offsetOf(event));
    pans = pressed.size > 1 || event.button === 1;
    if (pressed.size > 1) tools.abandon();
    if (!pans) attempt(() => (pans = !tools.press(viewer.cellAt(offsetOf(event)), event.shiftKey)));
  });

  canvas.addEventListener('pointermove', (event) => {
    pointer = offsetOf(event);
    tools.hover(viewer.cellAt(pointer));
    if (pans && pressed.has(event.pointerId)) {
      const before = grip(pressed);
      const after = grip(pressed.set(event.pointerId, pointer));
      const moved = viewer.camera.movedBy({ x: before.x - after.x, y: before.y - after.y });
      viewer.look(moved.zoomedTo(moved.zoom + Math.log2(after.spread / before.spread), after));
    }
    showCell();
  });

  canvas.addEventListener('lostpointercapture', (event) => {
    pressed.delete(event.pointerId);
    tools.release();
  });

  canvas.addEventListener('pointerleave', () => {
    pointer = MIDDLE;
    tools.hover(null);
    showCell();
  });

  /** @param {WheelEvent} event */
  const zoomByWheel = (event) => {
    event.preventDefault();
    const pixels = (event.deltaY || event.deltaX) * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    // A pinch on a touchpad comes as a scroll with Control held, in small amounts.
    const pixelsToDouble = event.shiftKey ? 15 : event.ctrlKey ? 70 : 240;
    viewer.glideTo(viewer.zoom - pixels / pixelsToDouble, offsetOf(event));
  };
  canvas.addEventListener('wheel', zoomByWheel, { passive: false });
}
