// A chart's downloads. The browser draws the pictures, and the server writes the data.

import { isDrawn, until } from "./address.js";
import { fitted, loadPlotly } from "./chart_layout.js";
import { save } from "./downloads.js";

// A file is for paper: dark on white and wide, whatever the screen is.
const PAPER = { ink: "#30343B", paper: "#FFFFFF", font: "Arial, sans-serif" };
const WIDTH = 1000;

export class Saves {
  /** `adjust` may change the figure before it is saved, as to the frame that is showing. */
  constructor(parent, adjust = (figure) => figure) {
    this.adjust = adjust;
    this.bar = Object.assign(document.createElement("div"), { className: "saves" });
    const buttons = ["SVG", "PNG", "CSV"].map((name) => `<button type="button">${name}</button>`);
    this.bar.innerHTML = `<span>Download</span>${buttons.join("")}`;
    for (const button of this.bar.querySelectorAll("button")) {
      button.onclick = () => this.request(button.textContent.toLowerCase());
    }
    parent.append(this.bar);
  }

  receive({ data, setTriggerValue }) {
    this.data = data;
    this.ask = (format) => setTriggerValue("wanted", format);
    for (const button of this.bar.querySelectorAll("button")) {
      button.ariaLabel = `${data.name} as ${button.textContent}`;
      button.disabled = data.unfinished;
      button.title = data.unfinished ? "Downloads wait for all the models" : "";
    }
    if (data.answer && data.answer.id !== this.answered) {
      this.answered = data.answer.id;
      if (this.asked) this.save(data.answer.format, data.answer.content);
      this.asked = false;
    }
  }

  async request(format) {
    await until(isDrawn);
    if (this.data.unfinished || !this.bar.isConnected) return;
    if (format !== "csv" && this.data.figure) return this.save(format, this.data.figure);
    this.asked = true;
    this.ask(format);
  }

  async save(format, content) {
    const name = `${this.data.file}.${format}`;
    if (format === "csv") return save(name, new Blob([content], { type: "text/csv" }));
    await loadPlotly();
    const figure = this.adjust(fitted(content, PAPER, WIDTH));
    figure.layout.paper_bgcolor = PAPER.paper;
    const { width, height } = figure.layout;
    const size = { width, height, scale: format === "png" ? 2 : 1 };
    const image = await fetch(await Plotly.toImage(figure, { format, ...size }));
    save(name, await image.blob());
  }

  remove() {
    this.bar.remove();
  }
}
