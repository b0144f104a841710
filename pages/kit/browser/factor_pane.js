// One factor as a grid: a row for each term or sentence, and a column for each topic.
// It shows one model, or two with each column split between them.

const CURVE = 0.75; // below 1, so that light weights still show
const COLOURS = ["#2b83c6", "#009e73"]; // one for each side
const UNMATCHED = "#d55e00";
const BARS = { W: "shares", H: "lengths" };
const BAR_NAMES = { W: "Share of W", H: "Length of the topic's row" };

export function element(tag, className, parent, text = "") {
  const made = Object.assign(document.createElement(tag), { className, textContent: text });
  parent?.append(made);
  return made;
}

export class Pane {
  /** `rows` are `{ text, sentence, isSought }`, and `film.at(name, frame)` gives one model's values. */
  constructor(parent, factor, rows, film) {
    Object.assign(this, { factor, rows, film });
    this.root = element("section", `pane ${factor}`, parent);
    this.drawHead();
    const body = element("div", "body", this.root);
    const labels = element("div", "labels", body);
    this.labels = rows.map((row) => this.drawLabel(labels, row));
    this.grid = element("div", "grid", body);
    // One pixel for each cell, which the style sheet stretches.
    this.canvas = element("canvas", "cells", this.grid);
    Object.assign(this.canvas, { width: film.places * film.sides.length, height: rows.length });
    this.columns = this.eachPlace(() => element("span", "column", this.grid));
  }

  eachPlace(make) {
    return Array.from({ length: this.film.places }, (_, place) => make(place));
  }

  drawHead() {
    const { factor, rows, film } = this;
    const head = element("div", "head", this.root);
    const title = element("div", "title", head);
    const noun = factor === "W" ? "terms" : "sentences";
    const total = film.data.totals[factor];
    element("b", "", title, factor);
    const count = rows.length < total ? `${rows.length} of ${total.toLocaleString("en")} ` : "";
    element("small", "", title, `${count}${noun}`);
    const topics = element("div", "topics", head);
    element("small", "bar-name", topics, BAR_NAMES[factor]);
    const heads = element("div", "heads", topics);
    this.heads = this.eachPlace(() => {
      const root = element("span", "topic", heads);
      const room = element("span", "bars", root);
      const bars = film.sides.map((side) => element("i", "", room));
      return { root, bars, number: element("span", "number", root, " ").firstChild };
    });
  }

  drawLabel(parent, { text, sentence, isSought = false }) {
    const label = element("div", "label", parent);
    label.classList.toggle("sought", isSought);
    if (sentence !== undefined) {
      if (this.film.selects) label.dataset.sentence = sentence;
      for (const side of this.film.sides) element("i", "taken", label).style.color = COLOURS[side];
      element("b", "", label, sentence + 1);
    }
    Object.assign(element("span", "", label, text), { title: text, dir: "auto" });
    return label;
  }

  drawCells(frames, colour) {
    const { film, factor, canvas } = this;
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    frames.forEach((frame, side) =>
      film.at(factor, frame).forEach((value, at) => {
        if (!value) return;
        const place = at % film.places;
        pen.fillStyle = colour(side, place);
        pen.globalAlpha = Math.min(value / film.data.full[factor], 1) ** CURVE;
        pen.fillRect(place * frames.length + side, Math.floor(at / film.places), 1, 1);
      }),
    );
  }

  /** `frames` has the model on each side. */
  show(frames) {
    const { film, factor } = this;
    const unmatched = this.eachPlace((place) => film.isUnmatched(frames.at(-1), place));
    const colour = (side, place) =>
      frames.length === 1 && unmatched[place] ? UNMATCHED : COLOURS[side];
    this.drawCells(frames, colour);
    this.heads.forEach(({ root, bars, number }, place) => {
      bars.forEach(({ style }, side) => {
        const size = film.at(BARS[factor], frames[side])[place] / film.data.full[BARS[factor]];
        style.scale = `1 ${Math.min(size, 1)}`;
        style.color = colour(side, place);
      });
      const chosen = film.topicIn(frames, place);
      number.data = chosen ? chosen.topic + 1 : "–";
      if (film.selects && chosen) Object.assign(root.dataset, chosen);
      else for (const kind of ["model", "topic"]) delete root.dataset[kind];
      root.classList.toggle("unmatched", unmatched[place]);
      this.columns[place].classList.toggle("unmatched", unmatched[place]);
    });
    if (factor === "H") this.markSummaries(frames);
  }

  markSummaries(frames) {
    this.labels.forEach((label, row) => {
      const taken = frames.map((frame) => this.film.at("chosen", frame)[row] > 0);
      taken.forEach((isTaken, side) => label.children[side].classList.toggle("on", isTaken));
      label.classList.toggle("chosen", taken.includes(true));
    });
  }

  markPlace(selected) {
    this.columns.forEach((column, place) => column.classList.toggle("selected", place === selected));
  }

  /** The row, the column and the side under the pointer. */
  under({ clientX, clientY }) {
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const within = (share, count) => Math.max(0, Math.min(Math.floor(share * count), count - 1));
    const { places, sides } = this.film;
    const slot = within((clientX - left) / width, places * sides.length);
    return {
      row: within((clientY - top) / height, this.rows.length),
      place: Math.floor(slot / sides.length),
      side: slot % sides.length,
    };
  }
}
