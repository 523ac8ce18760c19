// How a square looks, at one size and in one theme: its tile for the canvas, and its text.

const SMALLEST_PRINT = 11.5; // pixels, wherever the cell has room

class Tiles {
  constructor(looks, side, pixels, dark, family) {
    Object.assign(this, { looks, side, pixels, dark, family });
    this.patterns = new Map();
    this.ruler = make("canvas").getContext("2d");
  }

  // A color is a pair, for the light theme and the dark. Of several roles, the last one wins.
  color(roles, name) {
    return roles.map((role) => this.looks[role][name]).findLast(Boolean)?.[Number(this.dark)];
  }

  // An icon is polygons on a square of 100.
  tile(roles, pixels) {
    const canvas = Object.assign(make("canvas"), { width: pixels, height: pixels });
    const pen = canvas.getContext("2d");
    pen.fillStyle = this.color(["plain", ...roles], "fill");
    pen.fillRect(0, 0, pixels, pixels);
    pen.scale(pixels / 100, pixels / 100);
    for (const [points, fillStyle, edge] of roles.flatMap((role) => this.looks[role].icon)) {
      const path = new Path2D(`M${points.join(" ")}Z`);
      Object.assign(pen, { fillStyle, strokeStyle: edge, lineWidth: 2.2, lineJoin: "round" });
      pen.fill(path);
      if (edge !== "none") pen.stroke(path);
    }
    const rule = 100 / this.side;
    pen.fillStyle = this.dark ? "#00000059" : "#0000001f";
    pen.fillRect(100 - rule, 0, rule, 100);
    pen.fillRect(0, 100 - rule, 100 - rule, rule);
    return canvas;
  }

  pattern(roles, text) {
    const key = `${roles} ${text}`;
    if (!this.patterns.has(key)) {
      const tile = this.tile(roles, this.pixels);
      const { ink, weight, share } = this.lettering(roles, text);
      const font = `${weight} ${100 * share}px ${this.family}`;
      const pen = Object.assign(tile.getContext("2d"), { font, fillStyle: ink });
      Object.assign(pen, { textAlign: "center", textBaseline: "middle" }).fillText(text, 50, 54);
      this.patterns.set(key, this.ruler.createPattern(tile, "repeat"));
    }
    return this.patterns.get(key);
  }

  // `share` is the size of the text, and `width` that of any words, as parts of a cell's side.
  lettering(roles, text) {
    const ink = this.color(roles, "ink") ?? (this.dark ? "#f1f3f6" : "#1d2129");
    const weight = roles.some((role) => this.looks[role].bold) ? 700 : 400;
    const width = (words) => {
      this.ruler.font = `${weight} 100px ${this.family}`;
      return this.ruler.measureText(words).width / 100;
    };
    return { ink, weight, width, share: Math.min(0.58, 0.82 / width(text)) };
  }

  // The elements that a cell copies.
  spans(roles, text, note) {
    const { ink, weight, width, share } = this.lettering(roles, text);
    const span = (className, words, size, lineHeight, extra = "") => {
      const element = make("span", className, null, words);
      element.style.cssText = `color: ${ink}; font-weight: ${weight}; font-size: ${size}px;
        line-height: ${lineHeight}px; ${extra}`;
      return element;
    };
    const [{ side }, spans, lines] = [this, [], note.split("\n")];
    const below = !note ? 0 : text ? 0.36 * side : side; // the note's part of the height
    if (text && share < 0.14 && !note) {
      const size = side * Math.sqrt(0.45 / width(text)); // It fills the cell in several lines.
      spans.push(span("pz-text pz-long", text, size, 1.1 * size));
    } else if (text) {
      spans.push(span("pz-text", text, side * share * (note ? 0.85 : 1), side - below));
    }
    if (lines.length > 1) {
      const lineHeight = below / lines.length;
      const across = (1.4 * side) / Math.max(...lines.map((line) => line.length));
      spans.push(span("pz-small pz-block", note, Math.min(0.9 * lineHeight, across), lineHeight));
    } else if (note) {
      // A word such as "100%" is narrowed before it is made small.
      const alone = Math.max(0.32 * side, Math.min(SMALLEST_PRINT, 0.44 * side));
      const size = Math.min(text ? 0.28 * side : alone, (1.3 * side) / width(note));
      const narrowed = (0.92 * side) / (size * width(note));
      spans.push(span("pz-small", note, size, below, narrowed < 1 ? `scale: ${narrowed} 1` : ""));
    }
    return spans;
  }
}
