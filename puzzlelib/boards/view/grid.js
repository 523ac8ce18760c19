// The grid. A canvas shows the squares, because restyling thousands of elements takes many frames.
// Over it lies a clear element for each cell, with its text and its label for screen readers.

const GUTTER = 26; // the row numbers and the border
const MANY_CELLS = 400; // With more, laying text out costs a frame, so it is painted too.
const MOST_PIXELS = 4000; // on a canvas's side; tablets refuse much more

class Grid {
  constructor(parent, setup) {
    this.setup = setup;
    this.id = `pz-${Math.random().toString(36).slice(2)}`;
    this.column = make("div", "pz-column", parent);
    this.scroller = make("div", "pz-scroller", this.column);
    this.legend = make("div", "pz-legend", this.column);
    const frame = make("div", "pz-frame", this.scroller);
    frame.classList.toggle("pz-numbered", setup.coordinates);
    this.axes = ["pz-cols", "pz-rows"].map((name) => make("div", name, frame));
    const area = make("div", "pz-area", frame);
    this.canvas = make("canvas", "pz-canvas", area);
    this.overlay = makeSvg("svg", { class: "pz-overlay" }, area);
    this.element = make("div", setup.draggable ? "pz-grid pz-draggable" : "pz-grid", area);
    Object.assign(this.element, { role: "grid", ariaLabel: setup.title, tabIndex: 0 });
    for (const part of [...this.axes, this.canvas, this.overlay]) part.ariaHidden = "true";
    this.updateCells = whenChanged(this.build.bind(this));
    this.updateTiles = whenChanged(this.retile.bind(this));
    this.updateLines = whenChanged(this.drawLines.bind(this));
    this.updateLegend = whenChanged(this.drawLegend.bind(this));
    this.lengths = [];
  }

  draw({ picture, cursor, pace }, side, { dark, family }) {
    const { rows, cols } = picture;
    this.column.hidden = !picture.squares.length;
    this.pace = pace;
    Object.assign(this.setup.looks, picture.looks);
    this.updateCells(rows, cols);
    this.updateTiles(rows, cols, side, devicePixelRatio, dark, family);
    this.drawSquares(picture);
    this.updateLegend(picture.legend, dark);
    this.updateLines(picture.lines, picture.boxes, rows, cols, dark);
    this.moveCursor(cursor && this.cells[cursor[0] * cols + cursor[1]]);
  }

  build(rows, cols) {
    this.element.replaceChildren();
    this.cells = [];
    for (let row = 0; row < rows; row++) {
      const line = make("div", "pz-row", this.element);
      line.role = "row";
      for (let col = 0; col < cols; col++) {
        const cell = make("div", "pz-cell", line);
        const label = this.setup.words.cell.replace("{row}", row).replace("{col}", col);
        Object.assign(cell, { role: "gridcell", id: `${this.id}-${row}-${col}` });
        cell.at = [row, col];
        [cell.opening, cell.closing] = label.split("{content}");
        this.cells.push(cell);
      }
    }
    [cols, rows].forEach((count, axis) => {
      const numbers = Array.from({ length: count }, (_, number) => make("span", "", null, number));
      this.axes[axis].replaceChildren(...numbers);
    });
    this.overlay.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  }

  retile(rows, cols, side, sharpness, dark, family) {
    const pixels = Math.floor(Math.min(side * sharpness, MOST_PIXELS / Math.max(rows, cols)));
    this.column.style.cssText = `--rows: ${rows}; --cols: ${cols}; --side: ${side}px`;
    Object.assign(this.canvas, { width: cols * pixels, height: rows * pixels });
    this.tiles = new Tiles(this.setup.looks, side, pixels, dark, family);
    this.drawn = []; // the key of what each cell shows
  }

  drawSquares({ kinds, squares, cols }) {
    const { tiles, drawn } = this;
    const keys = kinds.map((kind) => JSON.stringify(kind));
    const pen = this.canvas.getContext("2d", { alpha: false });
    const spans = [];
    for (let index = 0; index < squares.length; ) {
      const kind = squares[index];
      const [roles, words, note, spoken] = kinds[kind];
      const [painted, text] = squares.length > MANY_CELLS && !note ? [words, ""] : ["", words];
      const [row, col] = this.cells[index].at;
      let run = 0; // Neighbors that change in the same way are painted at once.
      while (col + run < cols && squares[index] === kind && drawn[index] !== keys[kind]) {
        const cell = this.cells[index];
        cell.setAttribute("aria-label", cell.opening + spoken + cell.closing);
        if (text || note || cell.firstChild) {
          spans[kind] ??= tiles.spans(roles, text, note);
          cell.replaceChildren(...spans[kind].map((span) => span.cloneNode(true)));
        }
        drawn[index++] = keys[kind];
        run++;
      }
      if (run) {
        pen.fillStyle = tiles.pattern(roles, painted);
        pen.fillRect(col * tiles.pixels, row * tiles.pixels, run * tiles.pixels, tiles.pixels);
      } else index++;
    }
  }

  drawLegend(legend) {
    this.legend.replaceChildren();
    for (const [role, name] of Object.entries(legend)) {
      const sample = this.tiles.tile([role], 60);
      const pen = sample.getContext("2d");
      pen.fillStyle = this.tiles.color([role], "stroke") ?? "transparent";
      pen.fillRect(15, 40, 70, 20);
      make("span", "", this.legend).append(sample, name);
    }
  }

  moveCursor(cell) {
    if (!cell || cell === this.cursor) return;
    this.cursor?.classList.remove("pz-cursor");
    this.cursor = cell;
    cell.classList.add("pz-cursor");
    this.element.setAttribute("aria-activedescendant", cell.id);
  }

  // Code may play a board while the learner is elsewhere, and then the page must stay where it is.
  revealCursor(inUse) {
    if (!this.cursor) return;
    if (inUse) return this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    const [cell, box] = [this.cursor, this.scroller].map((part) => part.getBoundingClientRect());
    this.scroller.scrollBy(cell.x - box.x - box.width / 2, cell.y - box.y - box.height / 2);
  }

  // The cell at a point of the window, unless that part of the board is scrolled out of sight.
  cellAt(x, y) {
    const cell = this.element.getRootNode().elementFromPoint(x, y)?.closest(".pz-cell");
    return cell && this.element.contains(cell) ? cell.at : undefined;
  }

  drawLines(lines, boxes, rows, cols) {
    this.overlay.replaceChildren();
    if (boxes) {
      let d = "";
      for (let row = 0; row <= rows; row += boxes[0]) d += `M0 ${row}H${cols}`;
      for (let col = 0; col <= cols; col += boxes[1]) d += `M${col} 0V${rows}`;
      makeSvg("path", { class: "pz-boxes", d }, this.overlay);
    }
    lines.forEach(([cells, role, head], index) => {
      const points = cells.map(([row, col]) => [col + 0.5, row + 0.5]);
      const style = `color: ${this.tiles.color([role], "stroke")}`;
      const group = makeSvg("g", { style }, this.overlay);
      const kind = head ? "pz-snake" : "pz-line";
      const body = makeSvg("polyline", { class: kind, points: points.join(" ") }, group);
      if (head) this.drawHead(group, body, points, head, points.length === this.lengths[index] + 1);
    });
    this.lengths = lines.map(([cells]) => cells.length);
  }

  // Python sends a few moves a second. Between them, the browser glides at the screen's rate.
  drawHead(group, body, points, letter, grew) {
    const place = ([x, y]) => `translate(${x}px, ${y}px)`;
    const style = `transform: ${place(points.at(-1))}`;
    const head = makeSvg("g", { class: "pz-head", style }, group);
    makeSvg("circle", { r: 0.44 }, head);
    makeSvg("text", {}, head).textContent = letter;
    if (!grew || matchMedia("(prefers-reduced-motion)").matches) return;
    const duration = this.pace ? 1000 / this.pace : 150;
    head.animate({ transform: points.slice(-2).map(place) }, duration);
    body.style.strokeDasharray = `${points.length - 1} ${points.length}`;
    body.animate({ strokeDashoffset: [1, 0] }, duration);
  }
}
