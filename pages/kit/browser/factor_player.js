// W beside H, for two models at once or for one at a time. Playing asks the server for nothing.

import { update } from "./address.js";
import { Player } from "./chart_player.js";
import { Film } from "./factor_film.js";
import { Pane, element } from "./factor_pane.js";
import { select, selection } from "./selection.js";

// In pixels, at a font size of 13.
const ROOM = { font: 13, terms: 86, gap: 29, manyWords: 380, someWords: 240, fewWords: 170 };
const COLUMN = { narrowest: 9, withNumber: 19, widest: 72 };
const MOST_STRETCH = 1.7; // of the rows of the factor that has fewer

class Factors {
  constructor(parent) {
    this.root = element("div", "factors", parent);
    const controls = element("div", "controls", this.root);
    this.player = new Player(element("div", "player", controls), () => this.draw());
    this.player.slider.ariaLabel = "Model showing";
    this.switch = element("div", "switch", controls);
    this.facts = element("div", "facts", this.root);
    this.stage = element("div", "panes", this.root);
    this.key = element("div", "key", this.root);
    this.tip = Object.assign(element("div", "tip", this.root), { hidden: true });
    this.stage.onpointerdown = () => this.player.pause();
    this.listening = new AbortController();
    addEventListener("nmfcore:address", () => this.follow(), { signal: this.listening.signal });
    this.sizes = new ResizeObserver(() => this.fit());
    this.sizes.observe(this.root);
  }

  async receive({ film: data, ...options }) {
    const version = JSON.stringify([data.bytes, data.facts, data.terms, data.sentences, options]);
    if (version === this.version) return;
    this.version = version;
    this.root.ariaBusy = true;
    const film = await Film.of(data, options);
    if (version !== this.version) return;
    const isFirst = !this.film;
    Object.assign(this, { film, options });
    this.build();
    this.player.load(options.isPair ? [] : data.labels.map((name) => ({ name })));
    this.follow();
    this.fit(); // last, since it makes the browser lay out the page
    this.root.ariaBusy = false;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isFirst && options.plays && data.models.length > 1 && !isCalm) this.player.play();
  }

  build() {
    const { film, options } = this;
    const { terms, sentences } = film.data;
    const rows = {
      W: terms.map((text) => ({ text, isSought: text === options.sought })),
      H: sentences.map(([sentence, text]) => ({ text, sentence })),
    };
    this.root.classList.toggle("pair", options.isPair);
    this.stage.replaceChildren();
    this.panes = Object.entries(rows)
      .filter(([, own]) => own.length)
      .map(([factor, own]) => new Pane(this.stage, factor, own, film));
    for (const pane of this.panes) {
      pane.grid.onpointermove = (event) => this.explain(pane, event);
      pane.grid.onpointerleave = () => (this.tip.hidden = true);
      if (options.selects) pane.grid.onclick = (event) => this.choose(pane, event);
    }
    this.buildSwitch();
    this.buildFacts();
    this.key.replaceChildren();
    for (const [look, text] of options.key) element("span", look, this.key, text);
  }

  buildSwitch() {
    const { rescaled, switches } = this.options;
    if (switches && !this.switch.children.length) {
      for (const [text, rescale] of [["As fitted", null], ["Rescaled", "true"]]) {
        element("button", "", this.switch, text).onclick = () => update({ rescale });
      }
    }
    [...this.switch.children].forEach((button, at) => (button.ariaPressed = rescaled === (at === 1)));
  }

  buildFacts() {
    this.facts.replaceChildren();
    this.lines = this.film.sides.map((side) => {
      const line = element("p", `side-${side}`, this.facts);
      const name = element("b", "", line, " ");
      const values = this.film.data.facts[0].map(() => element("span", "", line, " "));
      return [name, ...values].map((part) => part.firstChild);
    });
    if (!this.options.selects || this.options.isPair) return;
    this.chooser = element("button", "choose", this.facts.firstChild, "Select this model");
    this.chooser.onclick = () => {
      this.player.pause();
      const [frame] = this.frames;
      // The selected topic stays in its column, where this model has its own number for it.
      const place = this.film.placeOf(selection());
      const chosen = place < 0 ? null : this.film.topicIn([frame], place);
      select(chosen ?? { model: this.film.data.models[frame], topic: null });
    };
  }

  get frames() {
    return this.options.isPair ? [0, 1] : [this.player.index];
  }

  /** Side by side if each topic still gets a column that can be seen, and otherwise stacked. */
  fit() {
    if (!this.film) return;
    const zoom = parseFloat(getComputedStyle(this.stage).fontSize) / ROOM.font;
    const width = this.root.clientWidth / zoom;
    const { places, sides } = this.film;
    const beside = (labels) => (width - ROOM.terms - ROOM.gap - labels) / 2 / places;
    const narrowest = COLUMN.narrowest * sides.length;
    const isStacked = this.panes.length < 2 || beside(ROOM.fewWords) < narrowest;
    // Columns grow until their numbers fit on one line, and then the sentences get the room.
    const numbered = Math.min(beside(ROOM.someWords), COLUMN.withNumber * sides.length);
    const shared = Math.max(narrowest, numbered, beside(ROOM.manyWords));
    const wanted = isStacked ? (0.58 * width) / places : shared;
    const column = Math.min(wanted, COLUMN.widest);
    const most = Math.max(...this.panes.map((pane) => pane.rows.length));
    for (const { root, rows } of this.panes) {
      const stretch = isStacked ? 1 : Math.min(most / rows.length, MOST_STRETCH);
      root.style.setProperty("--row", `${Math.floor(20 * zoom * stretch)}px`);
    }
    this.stage.classList.toggle("stacked", isStacked);
    const hasLongNumbers = this.film.arrays.topics.some((topic) => topic >= 99);
    const lines = Math.ceil((COLUMN.withNumber * (hasLongNumbers ? 1.35 : 1)) / column);
    this.stage.dataset.lines = Math.min(lines, hasLongNumbers ? 3 : 2);
    const { style } = this.stage;
    style.setProperty("--column", `${Math.floor(column * zoom)}px`);
    style.setProperty("--places", places);
  }

  /** Turn to the selected model when the selection changes. */
  follow() {
    if (!this.film) return;
    const chosen = this.options.selects ? selection() : { model: null, topic: null };
    // By its frame, which a growing ensemble may not have yet.
    const frame = this.film.data.models.indexOf(chosen.model);
    if (frame !== this.followed) {
      this.followed = frame;
      this.player.pause();
      this.player.moveTo(Math.max(frame, 0));
    }
    for (const pane of this.panes) pane.markPlace(this.film.placeOf(chosen));
    this.draw();
  }

  draw() {
    const { frames } = this;
    const { labels, facts } = this.film.data;
    for (const pane of this.panes) pane.show(frames);
    frames.forEach((frame, side) => {
      [labels[frame], ...facts[frame]].forEach((text, at) => (this.lines[side][at].data = text));
    });
    if (this.chooser) this.chooser.disabled = frames[0] === Math.max(this.followed, 0);
  }

  choose(pane, event) {
    const { row, place } = pane.under(event);
    const { sentence } = pane.rows[row];
    // The first of a pair is the selected model, so only its topics can be selected.
    const chosen = this.film.topicIn([this.frames[0]], place);
    select({ ...chosen, ...(sentence === undefined ? {} : { sentence }) });
  }

  explain(pane, event) {
    const { film } = this;
    const { row, place, side } = pane.under(event);
    const frame = this.frames[side];
    const { text, sentence } = pane.rows[row];
    const topic = film.at("topics", frame)[place];
    const figure = (name, at = place) => Number(film.at(name, frame)[at].toPrecision(3));
    const value = `${pane.factor} = ${figure(pane.factor, row * film.places + place)}`;
    const lines = [`${film.data.labels[frame]} has no topic here`];
    if (topic >= 0) {
      lines[0] = `${film.data.labels[frame]}, topic ${topic + 1}: ${value}`;
      lines.push(`${(100 * film.at("shares", frame)[place]).toFixed(1)}% of W`);
      if (frame > 0) lines[1] += `; cosine ${figure("cosines")} with ${film.data.labels[0]}`;
    }
    lines.push(sentence === undefined ? `Term: ${text}` : `Sentence ${sentence + 1}: ${text}`);
    this.tip.replaceChildren(...lines.map((line) => element("p", "", null, line)));
    this.tip.hidden = false;
    const { left, top, width } = this.root.getBoundingClientRect();
    const x = Math.min(event.clientX - left + 14, width - this.tip.offsetWidth);
    this.tip.style.translate = `${Math.max(x, 0)}px ${event.clientY - top + 18}px`;
  }

  remove() {
    this.listening.abort();
    this.sizes.disconnect();
    this.player.pause();
    this.root.remove();
  }
}

const mounted = new WeakMap();

export function render({ parentElement: parent, data }) {
  if (!mounted.has(parent)) mounted.set(parent, new Factors(parent));
  mounted.get(parent).receive(data);
  return () => {
    mounted.get(parent)?.remove();
    mounted.delete(parent);
  };
}
