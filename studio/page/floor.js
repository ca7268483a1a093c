/** What stays still: the cells and the light of lamps. */
import { camera } from "./camera.js";
import { circle } from "./pen.js";
import { store } from "./store.js";

/** @import {Pen} from "./pen.js" */

/** Calls `visit` with each cell in view. @param {(x: number, y: number) => void} visit */
function eachCell(visit) {
  const { cell, width, height } = store.ground.level,
    { left, top, right, bottom } = camera.view();
  for (let y = Math.max(0, Math.floor(top / cell)); y < Math.min(height, bottom / cell); y++)
    for (let x = Math.max(0, Math.floor(left / cell)); x < Math.min(width, right / cell); x++)
      visit(x, y);
}

/** Close up, walls get edges and shadows, and the floor a grid and a grain where it is loud. @param {Pen} pen */
function drawCells(pen) {
  const { ground } = store,
    { context, pixel } = pen,
    { cell } = ground.level;
  /** @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
  const paint = (colour, x, y, width, height) => {
    context.fillStyle = colour;
    context.fillRect(x, y, width, height);
  };
  /** @param {number} x @param {number} y */
  const isWall = (x, y) => ground.tile(x, y).kind === "wall";
  eachCell((x, y) => {
    const { kind, loudness } = ground.tile(x, y),
      left = x * cell,
      top = y * cell;
    if (kind === "wall") {
      if (!isWall(x, y - 1)) paint("#66739a", left, top, cell, pixel);
      if (!isWall(x, y + 1)) paint("#66739a", left, top + cell - pixel, cell, pixel);
      if (!isWall(x - 1, y)) paint("#66739a", left, top, pixel, cell);
      if (!isWall(x + 1, y)) paint("#66739a", left + cell - pixel, top, pixel, cell);
      return;
    }
    if (isWall(x, y - 1)) paint("#0005", left, top, cell, cell * 0.18);
    if (kind === "cover" || kind === "door")
      paint("#0003", left + cell * 0.15, top + cell * 0.15, cell * 0.7, cell * 0.7);
    if (kind !== "floor") return;
    paint("#ffffff1c", left - pixel, top - pixel, 2 * pixel, 2 * pixel);
    if (loudness > 1)
      for (const along of [0.3, 0.7])
        paint("#ffffff2e", left + cell * along, top + cell * along, 3 * pixel, pixel);
  });
}

/** @param {Pen} pen */
function drawLamps(pen) {
  for (const { at, radius, brightness, lit } of store.frame.lamps) {
    const [x, y] = at;
    if (!camera.sees(x, y, radius)) continue;
    if (lit)
      pen.fill(
        store.ground.fan({ x, y }, 0, 360, radius, []),
        pen.glow(x, y, radius, "#ffd98a80", "#ffd98a00"),
        Math.min(1, brightness),
      );
    pen.fill(circle(x, y, 3.5 * pen.pixel), lit ? "#fff3d1" : "#56617a");
    pen.stroke(circle(x, y, 7 * pen.pixel), "#ffd98a", 0.7, 2.5, [1.5, 4]);
  }
}

/** @param {Pen} pen @param {boolean} withLight */
export function drawFloor(pen, withLight) {
  const { level, lit, plain } = store.ground,
    { cell, width, height } = level;
  pen.clear();
  pen.context.imageSmoothingEnabled = false;
  pen.context.drawImage(withLight ? lit : plain, 0, 0, width * cell, height * cell);
  if (cell * pen.scale >= 10) drawCells(pen);
  if (withLight) drawLamps(pen);
}
