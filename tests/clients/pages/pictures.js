// The browser's own text rendering is the reference for what the clients draw.

/** A black canvas, shown on the page. */
export function sheet(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.body.append(canvas);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.fillRect(0, 0, width, height);
  context.textRendering = 'geometricPrecision';
  return context;
}

export function copyOf(canvas) {
  const context = sheet(canvas.width, canvas.height);
  context.drawImage(canvas, 0, 0);
  return context;
}

/** A CSS family list for the files. */
export async function loadFonts(fileNames) {
  const faces = fileNames.map((name, i) => new FontFace(`font${i}`, `url("${name}")`));
  for (const face of faces) document.fonts.add(await face.load());
  return faces.map((face) => face.family).join();
}

/** Of the pixels that either picture covers in a channel, the share that both do. */
export function overlap(first, second, channel) {
  const [a, b] = [first, second].map(
    (context) => context.getImageData(0, 0, context.canvas.width, context.canvas.height).data);
  let both = 0;
  let either = 0;
  for (let i = channel; i < a.length; i += 4) {
    both += a[i] > 127 && b[i] > 127;
    either += a[i] > 127 || b[i] > 127;
  }
  return both / either;
}
