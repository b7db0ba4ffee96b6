// Draws for wasm/canvas_painter.hpp.

const FONT = '"DejaVu Sans", system-ui, sans-serif';
const decoder = new TextDecoder();

/** Shapes of one colour and width are gathered into one path, so that no seam shows between them. */
export class Painter {
  #pen!: CanvasRenderingContext2D;
  #scale = 1;
  #rgb = 0;
  #alpha = 0;
  /** The path's line width, 0 if it is to be filled, or null if it is empty. */
  #width: number | null = null;

  constructor(private readonly memory: () => ArrayBuffer) {}

  /** `scale` is the canvas's pixels to each of the picture's. */
  paint(pen: CanvasRenderingContext2D, scale: number, work: () => void): void {
    this.#pen = pen;
    this.#scale = scale;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, pen.canvas.width / scale, pen.canvas.height / scale);
    pen.textBaseline = "middle";
    pen.save();
    work();
    this.#flush();
    pen.restore();
  }

  readonly imports = {
    colour: (rgb: number, alpha: number): void => {
      if (rgb !== this.#rgb || alpha !== this.#alpha) this.#flush();
      [this.#rgb, this.#alpha] = [rgb, alpha];
    },
    clip: (x: number, y: number, w: number, h: number): void => {
      this.#flush();
      const area = new Path2D();
      area.rect(x, y, w, h);
      this.#pen.restore();
      this.#pen.save();
      this.#pen.clip(area);
    },
    polygon: (at: number, count: number): void => {
      const pen = this.#gather(0);
      const view = new DataView(this.memory(), at);
      // Level and upright edges go to whole pixels, or a browser's smoothing leaves a trace between tiles.
      const place = (i: number, axis: number): number => {
        const read = (corner: number): number => view.getFloat64(16 * (corner % count) + 8 * axis, true);
        const isSquare = read(i) === read(i + 1) || read(i) === read(i + count - 1);
        return isSquare ? Math.round(read(i) * this.#scale) / this.#scale : read(i);
      };
      for (let i = 0; i < count; i++) pen[i === 0 ? "moveTo" : "lineTo"](place(i, 0), place(i, 1));
    },
    line: (x1: number, y1: number, x2: number, y2: number, width: number): void => {
      const pen = this.#gather(width);
      pen.moveTo(x1, y1);
      pen.lineTo(x2, y2);
    },
    capsule: (x1: number, y1: number, x2: number, y2: number, radius: number, outline: number): void => {
      const pen = this.#gather(outline);
      const side = Math.atan2(y2 - y1, x2 - x1) + Math.PI / 2;
      pen.moveTo(x1 + radius * Math.cos(side), y1 + radius * Math.sin(side));
      pen.arc(x1, y1, radius, side, side + Math.PI);
      pen.arc(x2, y2, radius, side + Math.PI, side);
      pen.closePath();
    },
    glow: (x1: number, y1: number, x2: number, y2: number, radius: number): void => {
      this.#flush();
      const pen = this.#pen;
      const length = Math.hypot(x2 - x1, y2 - y1);
      const light =
        length > 0
          ? pen.createLinearGradient(0, -radius, 0, radius)
          : pen.createRadialGradient(0, 0, 0, 0, 0, radius);
      [1.7, 0.6, 0].forEach((share, i) => {
        const reach = (i * i + i) / 6;
        for (const stop of length > 0 ? [0.5 - reach / 2, 0.5 + reach / 2] : [reach]) {
          light.addColorStop(stop, this.#style(share));
        }
      });
      pen.save();
      pen.translate(x1, y1);
      pen.rotate(Math.atan2(y2 - y1, x2 - x1));
      pen.fillStyle = light;
      pen.fillRect(length > 0 ? 0 : -radius, -radius, length || 2 * radius, 2 * radius);
      pen.restore();
    },
    text: (at: number, length: number, x: number, y: number, size: number): number => {
      this.#flush();
      const text = decoder.decode(new Uint8Array(this.memory(), at, length));
      this.#pen.font = `${String(size)}px ${FONT}`;
      this.#pen.fillStyle = this.#style();
      this.#pen.fillText(text, x, y);
      return this.#pen.measureText(text).width;
    },
  };

  #style(share = 1): string {
    return `rgb(${[this.#rgb >> 16, (this.#rgb >> 8) & 255, this.#rgb & 255, this.#alpha * share].join()})`;
  }

  #gather(width: number): CanvasRenderingContext2D {
    if (width !== this.#width) {
      this.#flush();
      this.#pen.beginPath();
      this.#width = width;
    }
    return this.#pen;
  }

  #flush(): void {
    const pen = this.#pen;
    if (this.#width === null) return;
    pen.fillStyle = pen.strokeStyle = this.#style();
    pen.lineWidth = this.#width;
    pen[this.#width === 0 ? "fill" : "stroke"]();
    this.#width = null;
  }
}
