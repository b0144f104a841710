// Plays a figure's frames. They are all in the browser, so the server hears nothing of it.

const FRAME_MS = 160;

export class Player {
  /** `draw` is called, and awaited, whenever `index` has changed. */
  constructor(bar, draw) {
    this.bar = bar;
    this.draw = draw;
    this.frames = [];
    this.index = 0;
    this.isPlaying = false;
    bar.innerHTML = `<button type="button" class="play"></button>
      <input type="range" min="0" value="0" aria-label="Frame"><output></output>`;
    [this.button, this.slider, this.label] = bar.children;
    this.button.onclick = () => (this.isPlaying ? this.pause() : this.play());
    this.slider.oninput = () => {
      this.pause();
      this.show(this.slider.valueAsNumber);
    };
    this.pause();
  }

  load(frames = []) {
    this.frames = frames;
    this.bar.hidden = frames.length < 2;
    this.slider.max = Math.max(frames.length - 1, 0);
    this.moveTo(this.index);
  }

  moveTo(index) {
    this.index = this.slider.value = Math.min(index, this.slider.max);
    this.label.value = this.slider.ariaValueText = this.frames[this.index]?.name ?? "";
  }

  show(index) {
    this.moveTo(index);
    return this.draw();
  }

  async play() {
    const turn = (this.isPlaying = {});
    this.button.textContent = "Pause";
    while (this.isPlaying === turn && this.bar.isConnected) {
      const rest = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      await Promise.all([this.show((this.index + 1) % this.frames.length), rest]);
    }
  }

  pause() {
    this.isPlaying = false;
    this.button.textContent = "Play";
  }

  /** The figure's traces and layout, as the frame that is showing changes them. */
  applied({ data, layout }) {
    const frame = this.frames[this.index] ?? {};
    const traces = [...data];
    (frame.data ?? []).forEach((change, at) => {
      const place = frame.traces?.[at] ?? at;
      traces[place] = merged(traces[place], change);
    });
    return { data: traces, layout: merged(layout, frame.layout ?? {}) };
  }
}

function merged(base, change) {
  const isGroup = (value) => value?.constructor === Object && !("bdata" in value);
  const result = { ...base };
  for (const [key, value] of Object.entries(change)) {
    result[key] = isGroup(value) && isGroup(base[key]) ? merged(base[key], value) : value;
  }
  return result;
}
