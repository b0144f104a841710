// The aligned models, as nmfcore/figures/player.py packs them. A frame is one model.

async function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Float32Array(await new Response(stream).arrayBuffer());
}

let last = {}; // kept for a return from another page, since unpacking takes several frames

export class Film {
  static async of(data, options) {
    if (last.text !== data.bytes) last = { text: data.bytes, numbers: unpacked(data.bytes) };
    return new Film(data, options, await last.numbers);
  }

  constructor(data, { isPair, selects }, numbers) {
    this.data = data;
    this.selects = selects;
    this.sides = isPair ? [0, 1] : [0];
    this.places = data.sizes.topics;
    this.arrays = {};
    let start = 0;
    for (const [name, size] of Object.entries(data.sizes)) {
      this.arrays[name] = numbers.subarray(start, (start += size * data.models.length));
    }
  }

  at(name, frame) {
    const size = this.data.sizes[name];
    return this.arrays[name].subarray(frame * size, (frame + 1) * size);
  }

  /** Whether this model or the first has a topic here, and the other has none like it. */
  isUnmatched(frame, place) {
    const isFilled = (each) => this.at("filled", each)[place] > 0;
    return !this.at("matched", frame)[place] && (isFilled(0) || isFilled(frame));
  }

  /** The model and its own number for the topic in a column, from the first frame that has one. */
  topicIn(frames, place) {
    const frame = frames.find((each) => this.at("topics", each)[place] >= 0);
    if (frame === undefined) return null;
    return { model: this.data.models[frame], topic: this.at("topics", frame)[place] };
  }

  placeOf({ model, topic }) {
    const frame = this.data.models.indexOf(model ?? 0);
    return frame < 0 || topic === null ? -1 : this.at("topics", frame).indexOf(topic);
  }
}
