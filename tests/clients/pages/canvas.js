// A canvas to draw into, and its pixels.

export function makeContext(width, height) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style = `position: absolute; left: 0; top: 0; width: ${width}px; height: ${height}px; background: #789`;
  return canvas.getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
}

/** Premultiplied, with the bottom row first. */
export function readPixels(gl) {
  const bytes = new Uint8Array(4 * gl.canvas.width * gl.canvas.height);
  gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  if (gl.getError() !== gl.NO_ERROR) throw new Error('WebGL has reported an error');
  return { width: gl.canvas.width, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
}

export const loadImage = async (name) => createImageBitmap(await (await fetch(name)).blob(), { colorSpaceConversion: 'none' });
