import { h } from "../static/kit.js";

export const css = ".gong { width: 123px; }";

export function mount(table) {
  function draw() {
    if (table.public.strokes === 2) throw new Error("the gong has cracked");
    return h("button.gong", { onclick: () => table.answer("strike") }, table.public.strokes);
  }
  return { draw };
}
