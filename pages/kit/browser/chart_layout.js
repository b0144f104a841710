// Loads Plotly, and fits a figure to the page's theme and to the width that it gets.

const NARROW = 640;
const LABEL_SHARE = 0.42; // of a chart's width, the most that its rows' labels take
const UPRIGHT_LABEL = 13; // pixels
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
  const axis = { gridcolor: grid, linecolor: line, zerolinecolor: line, title: { standoff: 8 } };
  return {
    data: { heatmap: [{ colorbar: { outlinewidth: 0 } }] },
    layout: {
      font: { color: ink, family: font },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      hoverlabel: { bgcolor: paper, bordercolor: line, font: { color: ink, family: font } },
      hovermode: "closest",
      dragmode: false,
      xaxis: axis,
      yaxis: { ...axis, ticklabelstandoff: 4 },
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

/** The width of a plot in which an x axis's upright labels don't touch. */
function roomForLabels(data, name, axis) {
  if (Math.abs(axis.tickangle) !== 90) return 0;
  const trace = data.find((each) => (each.xaxis ?? "x") === name.replace("axis", ""));
  const count = axis.tickvals?.length ?? (axis.dtick === 1 ? trace?.x?.length : 0) ?? 0;
  const [from, to] = axis.domain ?? [0, 1];
  return (count * UPRIGHT_LABEL) / (to - from);
}

/** The figure that `text` holds, to draw `width` pixels wide, or wider if its labels need it. */
export function fitted(text, theme, width) {
  const figure = JSON.parse(text.replaceAll(INK, theme.ink).replaceAll(PAPER, theme.paper));
  const { layout } = figure;
  const isNarrow = width < NARROW;
  if (isNarrow) {
    for (const change of Object.entries(layout.meta?.narrow ?? {})) assign(layout, ...change);
  }
  let needed = width;
  for (const [name, axis] of Object.entries(layout)) {
    if (!/^[xy]axis/.test(name)) continue;
    if (isNarrow && axis.tickfont?.size <= 14) axis.tickfont.size = 12;
    if (name[0] === "x") {
      const room = roomForLabels(figure.data, name, axis);
      needed = Math.max(needed, Math.ceil(width * LABEL_SHARE + room));
    } else if (Array.isArray(axis.ticktext)) {
      ruler.font = `${axis.tickfont?.size ?? 14}px ${theme.font}`;
      axis.ticktext = axis.ticktext.map((label) => clipped(label, width * LABEL_SHARE));
    }
  }
  return { ...figure, layout: { ...layout, width: needed, template: template(theme) } };
}
