// Where a drawn chart's marks are, and what each selects. Plotly's own click event needs the
// pointer to rest on a mark first, so it loses quick clicks.

const REACH = 14; // pixels from a point within which a click takes it
const RING = 8;

const box = ([x0, x1], [y0, y1]) => ({
  left: Math.min(x0, x1),
  top: Math.min(y0, y1),
  width: Math.abs(x1 - x0),
  height: Math.abs(y1 - y0),
});
const pixels = (axis, ...values) => values.map((value) => axis._offset + axis.c2p(value));
const axisOf = (plot, id) => plot._fullLayout[`${id[0]}axis${id.slice(1)}`];

/** A heatmap's rows and columns, as strips. A click on a cell is a click on both. */
function strips([cells], { rows, columns }, x, y) {
  const along = ([kind, indices] = [null, []], place) =>
    indices.map((index, at) => ({ shape: "strip", ...place(at), chosen: { [kind]: index } }));
  const across = (axis, edges) => pixels(axis, edges[0], edges.at(-1));
  return [
    ...along(rows, (at) => box(across(x, cells.x), pixels(y, cells.y[at], cells.y[at + 1]))),
    ...along(columns, (at) => box(pixels(x, cells.x[at], cells.x[at + 1]), across(y, cells.y))),
  ];
}

function valuesAt(declared = {}, at) {
  const pick = ([key, all]) => [key, Array.isArray(all) ? all[at] : all];
  return Object.fromEntries(Object.entries(declared).map(pick));
}

function points(placed, { points: kinds, address }, x, y, trace) {
  return placed.map((point, at) => {
    const mark = { chosen: valuesAt(kinds, at), others: valuesAt(address, at) };
    if (trace.type === "bar") {
      const sides = [[point.p0, point.p1], [point.s0, point.s1]];
      const [xs, ys] = trace.orientation === "h" ? sides.reverse() : sides;
      return { ...mark, shape: "bar", ...box(pixels(x, ...xs), pixels(y, ...ys)) };
    }
    const around = (axis, value) => [-RING, RING].map((side) => pixels(axis, value)[0] + side);
    return { ...mark, shape: "point", ...box(around(x, point.x), around(y, point.y)) };
  });
}

/** The rows of an axis that is labelled by what they select, each across the whole chart. */
function rows(plot) {
  return Object.entries(plot.layout.meta?.rows ?? {}).flatMap(([name, [kind, indices]]) =>
    indices.map((index, at) => ({
      shape: "row",
      ...box([1, plot._fullLayout.width - 1], pixels(plot._fullLayout[name], at - 0.5, at + 0.5)),
      chosen: { [kind]: index },
    })),
  );
}

export function marksOf(plot) {
  const drawn = plot.calcdata.flatMap((placed) => {
    const { trace } = placed[0];
    const declared = plot.data[trace.index].meta?.selects;
    if (!declared || trace.visible !== true) return [];
    const find = trace.type === "heatmap" ? strips : points;
    return find(placed, declared, axisOf(plot, trace.xaxis), axisOf(plot, trace.yaxis), trace);
  });
  const selectsSomething = (mark) => {
    const values = Object.values({ ...mark.chosen, ...mark.others });
    return values.length > 0 && values.every((value) => value !== null && value !== undefined);
  };
  const isPlaced = (mark) => Number.isFinite(mark.left + mark.top + mark.width + mark.height);
  return [...rows(plot), ...drawn].filter((mark) => isPlaced(mark) && selectsSomething(mark));
}

/** What a click at (x, y) selects: the strips and rows under it, and the nearest point or bar. */
export function marksAt(marks, x, y) {
  const distance = (mark) => {
    const inset = mark.shape === "point" ? RING : 0;
    const outside = (at, start, size) => Math.max(start + inset - at, at - start - size + inset, 0);
    return Math.hypot(outside(x, mark.left, mark.width), outside(y, mark.top, mark.height));
  };
  const isArea = (mark) => mark.shape === "strip" || mark.shape === "row";
  const near = marks.filter((mark) => distance(mark) <= (isArea(mark) ? 0 : REACH));
  const nearest = near.filter((mark) => !isArea(mark)).sort((a, b) => distance(a) - distance(b));
  return [...near.filter(isArea), ...nearest.slice(0, 1)];
}

/** Outlines for the marks that the address selects. A selected row stands for all that is in it. */
export function outlines(marks, selection) {
  const query = new URLSearchParams(location.search);
  const selected = marks.filter(
    ({ chosen, others = {} }) =>
      Object.entries(chosen).every(([kind, index]) => selection[kind] === index) &&
      Object.entries(others).every(([key, value]) => query.get(key) === `${value}`),
  );
  const whole = selected.filter((mark) => mark.shape === "row").map((mark) => mark.chosen);
  const isInRow = ({ shape, chosen }) =>
    shape !== "row" && whole.some((row) => JSON.stringify(row) === JSON.stringify(chosen));
  return selected
    .filter((mark) => !isInRow(mark))
    .map((mark) => {
      const outline = document.createElement("i");
      outline.className = `outline ${mark.shape}`;
      for (const side of ["left", "top", "width", "height"]) outline.style[side] = `${mark[side]}px`;
      return outline;
    });
}
