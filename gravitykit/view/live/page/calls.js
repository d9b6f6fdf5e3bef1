// Repeats the calls that render/recorded_canvas.py wrote down. They have ipycanvas's names.

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

// How to trace each shape that can be filled or stroked.
const OUTLINES = {
  rect: (pen, x, y, width, height = width) => pen.rect(x, y, width, height),
  circle: (pen, x, y, radius) => pen.arc(x, y, radius, 0, 2 * Math.PI),
  arc(pen, x, y, ...rest) {
    if (pen.filling) pen.moveTo(x, y); // a slice of pie
    pen.arc(x, y, ...rest);
  },
  line: (pen, x1, y1, x2, y2) => OUTLINES.line_segment(pen, [[x1, y1], [x2, y2]]),
  line_segment: (pen, points) => points.forEach(([x, y]) => pen.lineTo(x, y)),
  polygon(pen, points) {
    OUTLINES.line_segment(pen, points);
    pen.closePath();
  },
};

function drawShape(pen, how, shape, args) {
  // These leave alone a path that is being built.
  if (shape === "rect" && how === "fill") return pen.fillRect(args[0], args[1], args[2], args[3] ?? args[2]);
  if (shape === "rect") return pen.strokeRect(args[0], args[1], args[2], args[3] ?? args[2]);
  pen.beginPath();
  pen.filling = how === "fill";
  OUTLINES[shape](pen, ...args);
  pen[how]();
}

// Draw many at once, as fill_rects does. Each argument is one value for all, or a list.
function drawShapes(pen, how, shape, styled, args) {
  const ofPoints = shape === "polygon" || shape === "line_segment";
  const [colours, alphas = 1] = styled ? args.splice(ofPoints ? 1 : { rect: 4, circle: 3, arc: 5 }[shape], 2) : [];
  if (ofPoints) args = [args[1] ? splitPoints(...args) : args[0]];
  const lists = [...args.keys()].filter((place) => Array.isArray(args[place]));
  const count = lists.length ? Math.min(...lists.map((place) => args[place].length)) : 1;
  const one = [...args]; // used again for each shape, since there may be thousands
  const pick = (value, n) => (Array.isArray(value) ? value[n] : value);
  pen.save();
  for (let n = 0; n < count; n++) {
    if (styled) {
      const rgb = colours.length === 3 && !Array.isArray(colours[0]) ? colours : colours[n] ?? colours[0];
      const parts = Array.isArray(rgb) ? rgb : colours.slice(3 * n, 3 * n + 3);
      pen[`${how}Style`] = `rgba(${parts}, ${pick(alphas, n)})`;
    }
    for (const place of lists) one[place] = args[place][n];
    drawShape(pen, how, shape, one);
  }
  pen.restore();
}

function splitPoints(points, counts) {
  const numbers = points.flat(2);
  return counts.map((count) => Array.from({ length: count }, () => numbers.splice(0, 2)));
}

// The calls that are not simply the browser's own method of the same name.
const SPECIAL_CALLS = {
  set: (pen, name, value) => (pen[camelCase(name)] = value),
  flush() {},
  sleep() {}, // A picture is painted all at once.
  clear(pen) {
    pen.save();
    pen.resetTransform();
    if (pen.repaint) pen.repaint(); // On the game's canvas, back to what was under the calls.
    else pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.restore();
  },
  clear_rect(pen, x, y, width, height = width) {
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    SPECIAL_CALLS.clear(pen);
    pen.restore();
  },
  // The game's canvas may be denser than the 640 by 360 pixels that these are given in.
  reset_transform: (pen) => pen.setTransform(pen.ratio ?? 1, 0, 0, pen.ratio ?? 1, 0, 0),
  set_transform(pen, ...matrix) {
    SPECIAL_CALLS.reset_transform(pen);
    pen.transform(...matrix);
  },
  scale: (pen, x, y = x) => pen.scale(x, y),
  stroke_lines: (pen, points) => drawShape(pen, "stroke", "line_segment", [points]),
  draw_image(pen, image, x = 0, y = 0, width, height = width) {
    if (image) pen.drawImage(image, x, y, width ?? image.width, height ?? image.height);
  },
};

function newCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text).buffer;
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes.buffer;
}

function canvasOfPixels(width, base64) {
  const pixels = new ImageData(new Uint8ClampedArray(fromBase64(base64)), width);
  const canvas = newCanvas(width, pixels.height);
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

// `find` gives the picture for {canvas: number} or {widget: id}.
function repeatCalls(pen, json, find) {
  const make = (kind, ...args) => {
    if (kind === "numbers") return [...new Float64Array(fromBase64(args[0]))];
    if (kind === "pixels") return canvasOfPixels(...args);
    if (kind === "path") return new Path2D(...args);
    if (kind === "pattern") return pen.createPattern(real(args[0]), args[1]);
    const stops = args.pop();
    const gradient = kind === "linear" ? pen.createLinearGradient(...args) : pen.createRadialGradient(...args);
    for (const stop of stops) gradient.addColorStop(...stop);
    return gradient;
  };
  const real = (value) => {
    if (value === null) return undefined;
    if (typeof value !== "object" || Array.isArray(value)) return value;
    return value.made ? make(...value.made) : find(value);
  };
  let depth = 0; // of saves, so that one restore too many or too few ends with these calls
  try {
    for (const [name, ...given] of JSON.parse(json)) {
      const args = given.map(real);
      while (args.length && args.at(-1) === undefined) args.pop();
      if (name === "restore" && !depth) continue;
      depth += { save: 1, restore: -1 }[name] ?? 0;
      const [, how, styled, shape, many] = name.match(/^(fill|stroke)_(styled_)?(\w+?)(s?)$/) ?? [];
      if (name in SPECIAL_CALLS) SPECIAL_CALLS[name](pen, ...args);
      else if (!OUTLINES[shape]) pen[camelCase(name)](...args);
      else if (many) drawShapes(pen, how, shape, styled, args);
      else drawShape(pen, how, shape, args);
    }
  } finally {
    while (depth--) pen.restore();
  }
}
