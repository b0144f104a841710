// Loads Plotly, and fits a figure to the page's theme and to the width that it gets.

const NARROW = 640;
const LABEL_SHARE = 0.42; // of a chart's width, the most that its rows' labels take
const LEAST_LABEL = 95; // pixels; with less for its rows' labels, a chart scrolls instead
const MARGINS = 28;
// In pixels, a little more than Plotly takes for each.
const ROOM = { axis: 60, edge: 24, legend: 46, colourBar: 94, line: 23, rows: 36, upright: 18 };
// What figures/style.py writes for the theme's text and background colours.
const INK = "#30343B";
const PAPER = "#FFFFFE";

let loading = null;

export function loadPlotly() {
  loading ??= new Promise((onload, onerror) => {
    const src = new URL("plotly.min.js", import.meta.url);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return loading;
}

export function themeOf(element) {
  const style = getComputedStyle(element);
  return {
    ink: style.getPropertyValue("--st-text-color").trim(),
    paper: style.getPropertyValue("--st-background-color").trim(),
    font: style.fontFamily,
  };
}

function template({ ink, paper, font }) {
  const line = "rgba(138,147,155,0.45)";
  const grid = "rgba(138,147,155,0.18)";
  const axis = { gridcolor: grid, linecolor: line, zerolinecolor: line, ticks: "" };
  return {
    data: { heatmap: [{ colorbar: { outlinewidth: 0 } }] },
    layout: {
      font: { color: ink, family: font },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      hoverlabel: { bgcolor: paper, bordercolor: line, font: { color: ink, family: font } },
      hovermode: "closest",
      dragmode: false,
      xaxis: axis, // with a standoff, a heatmap's title can land on its labels or its cells
      yaxis: { ...axis, title: { standoff: 8 }, ticklabelstandoff: 4 },
    },
  };
}

function assign(target, path, value) {
  const keys = path.match(/[^.[\]]+/g);
  const last = keys.pop();
  keys.reduce((parent, key) => (parent[key] ??= {}), target)[last] = value;
}

const ruler = document.createElement("canvas").getContext("2d");

function clipped(label, room) {
  if (typeof label !== "string" || label.includes("<")) return label;
  // An entity or a character is one letter.
  const letters = label.match(/&#?\w+;|[^]/gu) ?? [];
  const width = (count) =>
    ruler.measureText(letters.slice(0, count).join("").replace(/&#?\w+;/g, "&")).width;
  if (width(letters.length) <= room) return label;
  let count = Math.floor((letters.length * room) / width(letters.length));
  while (count > 1 && width(count + 1) > room) count -= 1;
  return `${letters.slice(0, count).join("").trimEnd().replace(/…$/, "")}…`;
}

function wrapped(title, room) {
  const lines = [];
  for (const part of title.split("<br>")) {
    part.split(" ").forEach((word, at) => {
      const fits = at && ruler.measureText(`${lines.at(-1)} ${word}`).width <= room;
      lines.push(fits ? `${lines.pop()} ${word}` : word);
    });
  }
  return lines.join("<br>");
}

/** The width of a plot in which an x axis's upright labels don't touch. */
function roomForLabels(data, name, axis) {
  const trace = data.find((each) => (each.xaxis ?? "x") === name.replace("axis", ""));
  const count = axis.tickvals?.length ?? (axis.dtick === 1 ? trace?.x?.length : 0) ?? 0;
  const [from, to] = axis.domain ?? [0, 1];
  return (count * axis.tickfont.size) / (to - from);
}

function widest(labels, axis, theme) {
  ruler.font = `${axis.tickfont?.size ?? 14}px ${theme.font}`;
  const lines = labels.flatMap((label) => `${label}`.split("<br>"));
  const shown = lines.map((line) => line.replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, "&"));
  return Math.ceil(Math.max(0, ...shown.map((line) => ruler.measureText(line).width)));
}

/** Margins that hold the labels from the start. Where one has to grow, Plotly draws all again. */
function roomyMargins({ data, layout }, theme) {
  const { margin, showlegend = true, xaxis = {}, yaxis = {} } = layout;
  const room = { l: ROOM.axis, r: ROOM.edge, t: showlegend ? ROOM.legend : 0, b: 0 };
  if (data.some((trace) => trace.colorbar)) room.t = ROOM.colourBar;
  if (Array.isArray(yaxis.ticktext)) room.l = widest(yaxis.ticktext, yaxis, theme) + ROOM.rows;
  const labels = xaxis.ticktext ?? data[0]?.x;
  const isUpright = Math.abs(xaxis.tickangle) === 90 && Array.isArray(labels);
  const ticks = isUpright ? widest(labels, xaxis, theme) + ROOM.upright : ROOM.line;
  const titleLines = xaxis.title?.text?.split("<br>").length ?? 0;
  room[xaxis.side === "top" ? "t" : "b"] = ticks + titleLines * ROOM.line;
  const larger = Object.entries(room).filter(([side, size]) => size > margin[side]);
  return { ...margin, ...Object.fromEntries(larger) };
}

/** The lesson's type is for a projector, and too large for a phone. */
const withSmallType = (key, value) =>
  key.endsWith("font") && value.size > 14 ? { ...value, size: 14 } : value;

/** The figure that `text` holds, to draw `width` pixels wide, or wider if its labels need it. */
export function fitted(text, theme, width) {
  const isNarrow = width < NARROW;
  const isPhone = isNarrow && innerWidth < NARROW;
  const themed = text.replaceAll(INK, theme.ink).replaceAll(PAPER, theme.paper);
  const figure = JSON.parse(themed, isPhone ? withSmallType : undefined);
  const { layout } = figure;
  if (isNarrow) {
    for (const change of Object.entries(layout.meta?.narrow ?? {})) assign(layout, ...change);
  }
  const axes = Object.entries(layout).filter(([name]) => /^[xy]axis/.test(name));
  let plots = 0;
  for (const [name, axis] of axes) {
    const isUpright = Math.abs(axis.tickangle) === 90 && axis.showticklabels !== false;
    if (isNarrow && axis.tickfont?.size <= 14) axis.tickfont.size = isUpright ? 10 : 12;
    if (isUpright) plots = Math.max(plots, roomForLabels(figure.data, name, axis));
  }
  const labels = Math.max(Math.min(width * LABEL_SHARE, width - plots - MARGINS), LEAST_LABEL);
  for (const [name, axis] of axes) {
    if (name[0] === "y" && Array.isArray(axis.ticktext)) {
      ruler.font = `${axis.tickfont?.size ?? 14}px ${theme.font}`;
      axis.ticktext = axis.ticktext.map((label) => clipped(label, labels));
    } else if (name[0] === "x" && axis.title?.text && layout.yaxis?.ticktext) {
      ruler.font = `${axis.title.font?.size ?? 14}px ${theme.font}`;
      axis.title.text = wrapped(axis.title.text, width - labels - MARGINS);
    }
  }
  const needed = Math.max(width, Math.ceil(labels + plots + MARGINS));
  if (!isPhone && layout.margin.autoexpand !== false) layout.margin = roomyMargins(figure, theme);
  return { ...figure, layout: { ...layout, width: needed, template: template(theme) } };
}
